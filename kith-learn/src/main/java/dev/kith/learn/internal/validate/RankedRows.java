package dev.kith.learn.internal.validate;

import dev.kith.learn.RocCurve;
import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.vote.VoteCounter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The class, weight and probabilities of each scored row, which a ROC curve needs all together. */
final class RankedRows {
    private static final int LABEL = 0;
    private static final int WEIGHT = 1;
    private static final int PROBABILITIES = 2;

    private final int stride;
    private double[] records = new double[0];
    private int size;

    RankedRows(int classes) {
        stride = PROBABILITIES + classes;
    }

    void add(int label, double weight, VoteCounter shares) {
        int start = grow(1);
        records[start + LABEL] = label;
        records[start + WEIGHT] = weight;
        for (int place = 0; place < shares.size(); place++) {
            // Rounding to a float lets shares that differ only in how they were summed tie.
            records[start + PROBABILITIES + shares.labelAt(place)] = (float) shares.shareAt(place);
        }
    }

    void addAll(RankedRows other) {
        int start = grow(other.size);
        System.arraycopy(other.records, 0, records, start, other.size * stride);
    }

    RocCurve roc(int label) {
        IntToDoubleFunction probability = row -> records[row * stride + PROBABILITIES + label];
        int[] order = KeySort.byValue(IntStream.range(0, size).toArray(), row -> -probability.applyAsDouble(row));
        // The weight of the other classes' rows, and then of this one's.
        double[] totals = new double[2];
        IntStream.of(order).forEach(row -> count(row, label, totals));
        if (totals[0] == 0 || totals[1] == 0) {
            return new RocCurve(List.of());
        }
        List<RocCurve.Point> points = new ArrayList<>(List.of(new RocCurve.Point(Double.POSITIVE_INFINITY, 0, 0)));
        double[] caught = new double[2];
        for (int i = 0; i < size; i++) {
            count(order[i], label, caught);
            double threshold = probability.applyAsDouble(order[i]);
            if (i == size - 1 || probability.applyAsDouble(order[i + 1]) < threshold) {
                points.add(new RocCurve.Point(threshold, caught[0] / totals[0], caught[1] / totals[1]));
            }
        }
        return new RocCurve(points);
    }

    private void count(int row, int label, double[] sums) {
        sums[records[row * stride + LABEL] == label ? 1 : 0] += records[row * stride + WEIGHT];
    }

    /** Makes room for more rows, and returns where they start. */
    private int grow(int rows) {
        int start = size * stride;
        size += rows;
        if (Math.multiplyExact(size, stride) > records.length) {
            records = Arrays.copyOf(records, Math.max(size * stride, records.length + records.length / 2));
        }
        return start;
    }
}
