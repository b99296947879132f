package dev.kith.internal.metric;

import static dev.kith.internal.kernel.ReductionKernel.STRIPES;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SparseRow;
import java.util.Arrays;

/**
 * Scores sparse rows in time that grows with the non-zeros. A column in which both points are zero adds nothing to a
 * sum, and the others are added in the order of {@link ReductionKernel}, so distances are those of dense rows.
 */
final class SparseScorer extends Scorer {
    private final Distance distance;
    private final int striped;
    private final SparseRow stored = new SparseRow();
    private final SparseRow packed = new SparseRow();
    private final double[] stripes = new double[STRIPES];
    private SparseRow asked = packed;

    // The two points in the columns where either is not zero.
    private int[] columns = {};
    private double[] left = {};
    private double[] right = {};
    private int size;

    SparseScorer(Rows rows, Distance distance) {
        super(rows);
        this.distance = distance;
        this.striped = ReductionKernel.striped(rows.dimensions());
    }

    @Override
    public void bind(double[] query) {
        bind(packed.set(query, query.length));
    }

    @Override
    public void bind(SparseRow query) {
        asked = query;
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        for (int i = 0; i < count; i++) {
            merge(rows.read(list[i], stored));
            distances[i] = switch (distance) {
                case Distance.Norm norm -> norm(norm.reduction());
                case Distance.Cosine _ -> cosine();
                case Distance.Dot _ -> dot();
                default -> SetScorer.distance(true, stored.size() + asked.size(), stored.size() + asked.size() - size);
            };
        }
    }

    private double norm(Reduction reduction) {
        double total = reduce(reduction, left, right);
        return reduction.power() == 1 || Reduction.isSafe(total)
                ? reduction.root(total)
                : Rescaled.norm(reduction, left, right, size);
    }

    private double cosine() {
        double square = reduce(Reduction.PRODUCT, left, left);
        double querySquare = reduce(Reduction.PRODUCT, right, right);
        return AngleScorer.isSafe(square) && AngleScorer.isSafe(querySquare)
                ? AngleScorer.cosineDistance(reduce(Reduction.PRODUCT, left, right), square * querySquare)
                : Rescaled.cosineDistance(left, right, size);
    }

    private double dot() {
        double dot = reduce(Reduction.PRODUCT, left, right);
        return 0 - (Double.isFinite(dot) ? dot : Rescaled.dot(left, right, size));
    }

    private void merge(SparseRow row) {
        if (columns.length < row.size() + asked.size()) {
            columns = new int[2 * (row.size() + asked.size())];
            left = new double[columns.length];
            right = new double[columns.length];
        }
        size = 0;
        for (int i = 0, j = 0; i < row.size() || j < asked.size(); size++) {
            int ofRow = i < row.size() ? row.column(i) : Integer.MAX_VALUE;
            int ofQuery = j < asked.size() ? asked.column(j) : Integer.MAX_VALUE;
            columns[size] = Math.min(ofRow, ofQuery);
            left[size] = ofRow <= ofQuery ? row.value(i++) : 0;
            right[size] = ofQuery <= ofRow ? asked.value(j++) : 0;
        }
    }

    private double reduce(Reduction reduction, double[] one, double[] other) {
        Arrays.fill(stripes, 0);
        int i = 0;
        for (; i < size && columns[i] < striped; i++) {
            int stripe = columns[i] & (STRIPES - 1);
            stripes[stripe] = reduction.step(stripes[stripe], one[i], other[i]);
        }
        double total = 0;
        for (int stripe = 0; stripe < STRIPES / 2; stripe++) {
            total = reduction.join(total, reduction.join(stripes[stripe], stripes[stripe + STRIPES / 2]));
        }
        for (; i < size; i++) {
            total = reduction.step(total, one[i], other[i]);
        }
        return total;
    }
}
