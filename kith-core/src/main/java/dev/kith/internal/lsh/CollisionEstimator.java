package dev.kith.internal.lsh;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.metric.Distance;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * Estimates the recall of one search from the hash family alone, whatever the rows and the query. A row at distance d
 * falls on each line at d times a stable variable from the query. So phantom rows are placed that way at the distances
 * that were found, and those in a probed bucket are counted.
 */
final class CollisionEstimator {
    private static final int PHANTOMS = 64;

    private final HashFunctions functions;

    /** For each phantom and line, its offset from the query at a distance of one cell. */
    private final double[][] offsets = new double[PHANTOMS][];

    CollisionEstimator(HashFunctions functions, Distance distance) {
        this.functions = functions;
        SplittableRandom random = new SplittableRandom(0);
        Arrays.setAll(
                offsets,
                _ -> DoubleStream.generate(() -> HashParameters.stable(distance, random))
                        .limit((long) functions.tables * functions.hashes)
                        .toArray());
    }

    /** The share of rows like those found that lie in a bucket of at most a cost, as {@link ProbeSequence} counts it. */
    double recall(double[] positions, double cost, Collector found) {
        int hits = 0;
        for (int phantom = 0; phantom < PHANTOMS; phantom++) {
            double distance = found.distance(phantom % found.size());
            int table = 0;
            while (table < functions.tables && cost(positions, offsets[phantom], distance, table) > cost) {
                table++;
            }
            hits += table < functions.tables ? 1 : 0;
        }
        return (double) hits / PHANTOMS;
    }

    private double cost(double[] positions, double[] offset, double distance, int table) {
        double pull = functions.pull(distance);
        double scatter = functions.scatter(distance);
        double cost = 0;
        for (int line = table * functions.hashes; line < (table + 1) * functions.hashes; line++) {
            long own = functions.cell(positions[line]);
            long other = functions.cell(pull * positions[line] + scatter * offset[line]);
            if (other != own) {
                double wall = Math.max(own, other) - positions[line];
                cost += other == own - 1 || other == own + 1 ? wall * wall : Double.POSITIVE_INFINITY;
            }
        }
        return cost;
    }
}
