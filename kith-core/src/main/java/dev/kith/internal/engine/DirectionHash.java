package dev.kith.internal.engine;

import dev.kith.internal.linalg.Points;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/** A hash that parallel points nearly always share: two random projections of their direction, rounded. Not thread-safe. */
final class DirectionHash {
    private static final double STEPS_PER_UNIT = 1 << 16;

    /** The sample is this many times the root of the points. */
    private static final int SAMPLE_FACTOR = 8;

    private static final int MIN_IN_SAMPLE = 4;

    private final Rows points;
    private final double[] axes;
    private final double[] direction;

    DirectionHash(Rows points) {
        this.points = points;
        axes = new SplittableRandom(1)
                .doubles(2L * points.dimensions(), -STEPS_PER_UNIT, STEPS_PER_UNIT)
                .toArray();
        direction = new double[points.dimensions()];
    }

    long of(int point) {
        Points.direction(points.read(point, direction), direction);
        double first = 0;
        double second = 0;
        for (int i = 0; i < direction.length; i++) {
            first += direction[i] * axes[2 * i];
            second += direction[i] * axes[2 * i + 1];
        }
        return ((long) first << Integer.SIZE) + (long) second;
    }

    /** One point for each hash that is frequent in a sample. */
    int[] frequent() {
        Map<Long, Integer> counts = new HashMap<>();
        return Arrays.stream(Sampling.stratified(points.size(), (int) (SAMPLE_FACTOR * Math.sqrt(points.size())), 1))
                .filter(point -> counts.merge(of(point), 1, Integer::sum) == MIN_IN_SAMPLE)
                .toArray();
    }
}
