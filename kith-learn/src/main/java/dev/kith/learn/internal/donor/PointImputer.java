package dev.kith.learn.internal.donor;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.numeric.DuplicateRows;
import dev.kith.learn.internal.numeric.RowBatches;
import dev.kith.learn.internal.vote.Neighborhood;
import dev.kith.learn.internal.vote.RunningMean;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The imputation step of a model. It fills encoded points, so a missing category becomes its neighbours' shares. */
public record PointImputer(Donors donors, int k) {
    /** Keeps a copy of the training points, with NaN where they are missing. */
    public static PointImputer fit(Vectors points, int[] sources, int k, Workers workers) {
        Vectors wide = points.toDense().to(points.precision().widened());
        long[] hashes = DuplicateRows.hashes(wide, workers);
        int[] firstCopy = DuplicateRows.firstCopies(hashes, (one, other) -> DuplicateRows.areEqual(wide, one, other));
        int[] distinct = Donors.distinctRows(hashes, firstCopy);
        return new PointImputer(new Donors(wide.select(distinct), Donors.counts(distinct, firstCopy), sources), k);
    }

    /** The points with nothing missing. A value without a donor becomes its column's mean. */
    public Vectors apply(Vectors points, Workers workers) {
        int[] receivers = IntStream.range(0, points.size())
                .filter(row -> donors.missing(points.row(row)).length > 0)
                .toArray();
        if (receivers.length == 0) {
            return points;
        }
        double[][] filled = IntStream.of(receivers).mapToObj(points::row).toArray(double[][]::new);
        IntFunction<DonorSearch.Request> requests = i -> donors.request(points.row(receivers[i]));
        new DonorSearch(donors, k, receivers.length, requests, (i, feature, near) -> fill(filled[i], feature, near))
                .run("imputing", workers);
        return RowBatches.generate(
                points.size(),
                points.dimensions(),
                points.precision().widened(),
                Memory::allocate,
                workers,
                () -> (row, point) -> {
                    int i = Arrays.binarySearch(receivers, row);
                    System.arraycopy(i < 0 ? points.row(row, point) : filled[i], 0, point, 0, point.length);
                });
    }

    private void fill(double[] point, int feature, Neighborhood near) {
        for (int column = donors.start(feature); column < donors.start(feature + 1); column++) {
            RunningMean mean = new RunningMean();
            for (int rank = 0; near.isAmong(rank, k); rank++) {
                mean.add(donors.points().get(near.point(rank), column), near.weight(rank, k, Weighting.UNIFORM));
            }
            point[column] = mean.isEmpty() ? donors.mean(column) : mean.value();
        }
    }
}
