package dev.kith.internal.graph;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.ByteScorer;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link QuantizedGraph}. Behind a projection, reading long rows for the re-rank is a third of a search, so
 * where they hold only bytes, as images do, they are also kept in that size.
 */
record RerankRows(Rows rows, @Nullable Rows bytes) {
    private static final int ROWS_PER_CHUNK = 256;

    static RerankRows of(Rows rows, GraphSpace space, Workers workers) {
        if (space.axes() == null
                || rows.encoding().isNarrow()
                || !ByteScorer.supports(space.distance(), RowEncoding.UINT8, rows.dimensions())) {
            return new RerankRows(rows, null);
        }
        AtomicBoolean areBytes = new AtomicBoolean(true);
        workers.silent().run("encoding", rows.size(), ROWS_PER_CHUNK, () -> (from, to) -> {
            if (areBytes.get() && !RowConversions.holds(RowEncoding.UINT8, rows.slice(from, to))) {
                areBytes.set(false);
            }
        });
        if (!areBytes.get()) {
            return new RerankRows(rows, null);
        }
        Rows bytes = Rows.allocate(RowEncoding.UINT8, rows.size(), rows.dimensions());
        workers.silent()
                .run(
                        "encoding",
                        rows.size(),
                        ROWS_PER_CHUNK,
                        () -> (from, to) -> RowConversions.copy(rows.slice(from, to), bytes.slice(from, to)));
        return new RerankRows(rows, bytes);
    }

    static RerankRows open(Sections sections) {
        Sections bytes = sections.under("bytes");
        return new RerankRows(Rows.open(sections.under("rows")), bytes.has("data") ? Rows.open(bytes) : null);
    }

    void save(Sections sections) {
        rows.save(sections.under("rows"));
        if (bytes != null) {
            bytes.save(sections.under("bytes"));
        }
    }

    Scorer scorer(Distance distance) {
        Scorer scorer = Scorer.of(distance, rows);
        return bytes == null ? scorer : new ByteScorer(bytes, scorer);
    }
}
