package dev.kith.internal.metric;

import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;

/** The Euclidean distance between whitened points, bit for bit, so a method that keeps those need not call this. */
final class MahalanobisScorer extends Scorer {
    private final Whitening whitening;
    private final double[] stored;
    private final double[] whitened;
    private final double[] whitenedQuery;
    private final Rows oneRow;
    private final Scorer euclidean;

    MahalanobisScorer(Rows rows, Whitening whitening) {
        super(rows);
        this.whitening = whitening;
        this.stored = new double[whitening.columns()];
        this.whitened = new double[whitening.rank()];
        this.whitenedQuery = new double[whitening.rank()];
        this.oneRow = Rows.allocate(RowEncoding.DOUBLE, 1, whitening.rank());
        this.euclidean = Scorer.of(Distance.EUCLIDEAN, oneRow);
    }

    @Override
    public void bind(double[] query) {
        euclidean.bind(whitening.apply(query, whitenedQuery));
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        for (int i = 0; i < count; i++) {
            oneRow.write(0, whitening.apply(rows.read(list[i], stored), whitened));
            distances[i] = euclidean.distance(0);
        }
    }
}
