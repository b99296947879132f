package dev.kith.internal.metric;

import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.kernel.Widener;
import dev.kith.internal.store.Rows;

/** A range of narrow rows as floats, so that the queries of a batch share one widening. Not thread-safe. */
public final class WidenedBlock {
    private final Rows rows;
    private final Widener widener;
    private final Rows floats;
    private int first;

    /** @param capacity the most rows of a range */
    public WidenedBlock(Rows rows, int capacity) {
        this.rows = rows;
        this.widener = new Widener(rows.encoding(), rows.data(), capacity * rows.dimensions());
        this.floats = new Rows(widener.floats(), RowEncoding.FLOAT, capacity, rows.dimensions());
    }

    /** Whether scoring these rows would widen them for each query. */
    public static boolean suits(Rows rows, Distance distance) {
        return rows.encoding().isNarrow()
                && rows.encoding() != RowEncoding.BIT
                && (distance instanceof Distance.Norm
                        || distance instanceof Distance.Cosine
                        || distance instanceof Distance.Dot);
    }

    public void load(int from, int to) {
        first = from;
        widener.widen(rows.data(), from * rows.rowBytes(), (to - from) * rows.dimensions(), 0);
    }

    /** A scorer of whichever rows are loaded, by their numbers among all rows. */
    public Scorer scorer(Distance distance) {
        Scorer ofFloats = Scorer.of(distance, floats);
        int[] shifted = new int[Scorer.BLOCK];
        return new Scorer(rows) {
            @Override
            public void bind(double[] query) {
                ofFloats.bind(query);
            }

            @Override
            public void score(int[] list, int count, double[] distances) {
                for (int i = 0; i < count; i++) {
                    shifted[i] = list[i] - first;
                }
                ofFloats.score(shifted, count, distances);
            }
        };
    }
}
