package dev.kith.internal.graph;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;
import java.util.Arrays;

/**
 * Inverts rows in a sphere, as x / |x|². A Euclidean graph on the results leads a search by dot product toward the
 * long rows, and no row's length affects another's place (Zhou et al., "Möbius transformation for fast inner product
 * search on graph", 2019).
 */
final class MobiusTransform {
    private static final int SAMPLE = 255;
    private static final int ROWS_PER_CHUNK = 256;

    /** Rows that are shorter than the radius by more than this factor are seldom answers, and need no own places. */
    private static final double MAX_LENGTH = 1000;

    private MobiusTransform() {}

    /** The median length of the rows that have one, or 1. */
    static double typicalLength(Rows rows, long seed) {
        double[] direction = new double[rows.dimensions()];
        double[] lengths = Arrays.stream(Sampling.stratified(rows.size(), SAMPLE, seed))
                .mapToDouble(row -> Math.min(Double.MAX_VALUE, Points.direction(rows.row(row), direction)))
                .filter(length -> length > 0)
                .sorted()
                .toArray();
        return lengths.length == 0 ? 1 : lengths[lengths.length / 2];
    }

    static Rows invert(Rows rows, double radius, Workers workers) {
        Rows inverted = Rows.allocate(RowEncoding.FLOAT, rows.size(), rows.dimensions());
        workers.silent().run("inverting", rows.size(), ROWS_PER_CHUNK, () -> {
            double[] point = new double[rows.dimensions()];
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    double length = Points.direction(rows.read(row, point), point);
                    point[0] = length == 0 ? 1 : point[0];
                    double factor = Math.min(MAX_LENGTH, radius / length);
                    for (int i = 0; i < point.length; i++) {
                        point[i] *= factor;
                    }
                    inverted.write(row, point);
                }
            };
        });
        return inverted;
    }
}
