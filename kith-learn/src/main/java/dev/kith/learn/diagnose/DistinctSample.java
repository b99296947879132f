package dev.kith.learn.diagnose;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The distinct rows on which distances are measured, each with its neighbours among the others. Copies are left out
 * because a distance of 0 would pass for perfect contrast and for no dimension at all.
 *
 * @param numbers each row's number in the whole table
 */
record DistinctSample(MeasuredMetric metric, int[] numbers, Vectors rows, Index index, List<Neighbors> neighbors) {
    private static final int MIN_ROWS = 3;

    /** A centre is a neighbour of more than one row in this many, and of this many times its fair count. */
    private static final int CENTRE_PART = 4;

    static DistinctSample draw(Vectors table, TableScan scan, DiagnosisSettings settings, SplittableRandom random) {
        MeasuredMetric metric = settings.metric();
        Workers workers = settings.workers();
        // Under cosine a row of zeros has no direction, and rows of one direction are copies.
        int[] distinct = scan.distinctRows(!metric.isAngular());
        int[] numbers = RandomDraws.pick(
                distinct, RandomDraws.subset(distinct.length, settings.sampleSize(table.dimensions()), random));
        Vectors rows = metric.place(table.select(numbers));
        if (metric.isAngular()) {
            int[] directions = TableScan.of(rows, workers).distinctRows(true);
            numbers = RandomDraws.pick(numbers, directions);
            rows = rows.select(directions);
        }
        if (rows.size() < MIN_ROWS) {
            throw new IllegalArgumentException("a diagnosis needs " + MIN_ROWS + " rows that differ"
                    + (metric.isAngular() ? " in direction" : "") + ", but the data has " + rows.size());
        }
        Index index = Index.builder()
                .metric(metric.geometry().between())
                .threads(workers.threads())
                .expectedQueries(rows.size())
                .build(rows);
        Query query = Query.nearest(Math.max(settings.k(), IntrinsicDimension.NEIGHBORS))
                .progress(workers.listener()::report);
        return new DistinctSample(metric, numbers, rows, index, List.copyOf(index.searchSelf(query)));
    }

    int size() {
        return numbers.length;
    }

    /** For each row, how many others have it among their k nearest. */
    int[] occurrences(int k) {
        int[] counts = new int[size()];
        for (Neighbors near : neighbors) {
            for (int rank = 0; rank < Math.min(k, near.size()); rank++) {
                counts[(int) near.id(rank)]++;
            }
        }
        return counts;
    }

    /**
     * The rows without those that are near to a good part of all others. One row of zeros, or of imputed means, in the
     * middle of noise is everybody's nearest, and would pass for contrast.
     */
    Vectors withoutCentres() {
        int[] counts = occurrences(IntrinsicDimension.NEIGHBORS);
        int most = Math.max(size() / CENTRE_PART, CENTRE_PART * IntrinsicDimension.NEIGHBORS);
        return rows.select(
                IntStream.range(0, size()).filter(row -> counts[row] <= most).toArray());
    }
}
