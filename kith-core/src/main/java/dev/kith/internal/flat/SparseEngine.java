package dev.kith.internal.flat;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import org.jspecify.annotations.Nullable;

/**
 * Exact search of sparse rows, which never expands a row or a sparse query.
 *
 * @param postings the inverted index, under cosine, dot product and Euclidean distance; otherwise every row is scored
 */
record SparseEngine(Rows rows, Distance distance, @Nullable Postings postings) implements Engine {
    private static final int QUERIES_PER_CHUNK = 64;
    private static final String POSTINGS = "postings";

    static SparseEngine build(Rows rows, Distance distance) {
        return new SparseEngine(rows, distance, CosineBound.supports(distance) ? Postings.build(rows) : null);
    }

    static SparseEngine open(Rows rows, Distance distance, Sections sections) {
        Sections stored = sections.under(POSTINGS);
        return new SparseEngine(rows, distance, stored.all().isEmpty() ? null : Postings.open(stored));
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        if (postings != null) {
            postings.save(sections.under(POSTINGS));
        }
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("scan");
    }

    @Override
    public int chunkSize() {
        return QUERIES_PER_CHUNK;
    }

    @Override
    public Searcher searcher() {
        return new SparseSearcher(this);
    }
}
