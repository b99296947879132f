package dev.kith.internal.metric;

import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SparseRow;

/**
 * Computes true distances from one query to stored rows. Every distance that Kith reports is this one, bit for bit.
 * A scorer belongs to one thread, and scores a list of rows per call so that the cost of dispatch is spread.
 */
public abstract class Scorer {
    /** The most rows that one call may score. */
    public static final int BLOCK = 64;

    /** Shorter rows of bytes do not fill a vector. */
    private static final int MIN_BYTE_COLUMNS = 32;

    final Rows rows;
    double[] query = {};

    private final int[] oneRow = new int[1];
    private final double[] distances = new double[BLOCK];

    Scorer(Rows rows) {
        this.rows = rows;
    }

    public static Scorer of(Distance distance, Rows rows) {
        return switch (distance) {
            case Distance.Norm _, Distance.Cosine _, Distance.Dot _, Distance.Jaccard _
            when rows.isSparse() -> new SparseScorer(rows, distance);
            case Distance.Norm norm
            when rows.dimensions() >= MIN_BYTE_COLUMNS
                    && ByteScorer.supports(distance, rows.encoding(), rows.dimensions()) ->
                new ByteScorer(rows, new NormScorer(rows, norm.reduction()));
            case Distance.Norm norm ->
                rows.encoding() == RowEncoding.BIT && norm.equals(Distance.HAMMING)
                        ? new SetScorer(rows, false)
                        : new NormScorer(rows, norm.reduction());
            case Distance.Cosine _ -> new AngleScorer(rows, true);
            case Distance.Dot _ -> new AngleScorer(rows, false);
            case Distance.Jaccard _ -> new SetScorer(rows, true);
            case Distance.Haversine _ -> new HaversineScorer(rows);
            case Distance.Gower gower -> new GowerScorer(rows, gower.columns());
            case Distance.Mahalanobis mahalanobis -> new MahalanobisScorer(rows, mahalanobis.whitening());
            case Distance.Custom custom -> new CustomScorer(rows, custom);
            case Distance.Unfitted _ ->
                throw new IllegalStateException(distance.name() + " must first be fitted to rows, by Metric.fit");
        };
    }

    /** Makes this the query. The array is not copied, so it must not change while it is in use. */
    public void bind(double[] query) {
        this.query = query;
    }

    /** Makes these non-zeros the query, on the same terms. */
    public void bind(SparseRow query) {
        bind(query.scatter(new double[rows.dimensions()], 0, rows.dimensions()));
    }

    /** Writes the distances to the first {@code count} listed rows. */
    public abstract void score(int[] list, int count, double[] distances);

    public final double distance(int row) {
        oneRow[0] = row;
        score(oneRow, 1, distances);
        return distances[0];
    }

    /** The distances to the first {@code count} listed rows, in an array that the next call reuses. */
    public final double[] scoreBlock(int[] list, int count) {
        score(list, count, distances);
        return distances;
    }

    public final Rows rows() {
        return rows;
    }
}
