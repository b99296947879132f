package dev.kith.learn.diagnose;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * How far a point must reach for its neighbours, as a share of each column's range. The neighbours are those in the
 * whole table, since a sample is sparser.
 */
final class Coverage {
    private static final long BUDGET = 2_000_000_000L;
    private static final int MIN_POINTS = 16;
    private static final int MAX_POINTS = 200;

    private Coverage() {}

    /** The points to search for in a table of this size. */
    static int affordable(Vectors table) {
        return Math.clamp(BUDGET / Math.max(1, (long) table.size() * table.dimensions()), MIN_POINTS, MAX_POINTS);
    }

    /** The reach of some rows for their k nearest others. */
    static double[] ofRows(Vectors table, Index index, TableScan scan, int k, SplittableRandom random) {
        int[] some = RandomDraws.subset(table.size(), affordable(table), random);
        List<Neighbors> found = index.searchAll(table.select(some), Query.nearest(k + 1));
        List<Neighbors> others = IntStream.range(0, some.length)
                .mapToObj(i -> found.get(i).without(some[i], k))
                .toList();
        return reach(table.select(some), others, table, scan);
    }

    /** The reach of some queries for their k nearest rows. */
    static double[] ofQueries(
            Vectors queries, Vectors table, Index index, TableScan scan, int k, SplittableRandom random) {
        Vectors some = queries.select(RandomDraws.subset(queries.size(), affordable(table), random));
        return reach(some, index.searchAll(some, Query.nearest(k)), table, scan);
    }

    /** For each column, the mean over the points of the edge of the smallest box around a point and its neighbours. */
    private static double[] reach(Vectors points, List<Neighbors> found, Vectors table, TableScan scan) {
        double[] reach = new double[table.dimensions()];
        for (int i = 0; i < points.size(); i++) {
            double[] low = points.row(i);
            double[] high = low.clone();
            for (long id : found.get(i).ids()) {
                double[] neighbor = table.row((int) id);
                for (int column = 0; column < reach.length; column++) {
                    low[column] = Math.min(low[column], neighbor[column]);
                    high[column] = Math.max(high[column], neighbor[column]);
                }
            }
            for (int column = 0; column < reach.length; column++) {
                reach[column] += high[column] - low[column];
            }
        }
        Arrays.setAll(reach, column -> scan.range(column) > 0 ? reach[column] / points.size() / scan.range(column) : 0);
        return reach;
    }
}
