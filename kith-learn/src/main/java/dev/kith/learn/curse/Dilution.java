package dev.kith.learn.curse;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.Vote;
import dev.kith.learn.Weighting;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The accuracy on new points of a classifier for two classes that are normal about -1.5 and 1.5 in the first column.
 * Every other column is standard normal noise, which adds to all distances until it drowns the first.
 *
 * @param noiseColumns the columns beside the first
 * @param accuracy with uniform votes, on 1,000 new points
 */
public record Dilution(int noiseColumns, double accuracy) {
    /** What no classifier can beat: the chance that a normal value is below 1.5. */
    public static final double BEST_ACCURACY = 0.9332;

    private static final double CENTRE = 1.5;
    private static final int QUERIES = 1_000;

    static Dilution measure(int dimensions, int size, int k, SplittableRandom random) {
        Index index = Index.builder().expectedQueries(QUERIES).build(points(size, dimensions, random));
        List<Neighbors> found = index.searchAll(points(QUERIES, dimensions, random), Query.nearest(k));
        long right = IntStream.range(0, QUERIES)
                .filter(query -> predict(found.get(query)) == classOf(query))
                .count();
        return new Dilution(dimensions - 1, (double) right / QUERIES);
    }

    private static int predict(Neighbors near) {
        int[] classes = Arrays.stream(near.ids()).mapToInt(Dilution::classOf).toArray();
        return Vote.of(near, classes, 2, Weighting.UNIFORM).winner();
    }

    private static int classOf(long row) {
        return (int) (row % 2);
    }

    private static Vectors points(int size, int dimensions, SplittableRandom random) {
        return Vectors.generate(size, dimensions, Precision.FLOAT, (row, point) -> {
            Arrays.setAll(point, _ -> random.nextGaussian());
            point[0] += classOf(row) == 0 ? -CENTRE : CENTRE;
        });
    }
}
