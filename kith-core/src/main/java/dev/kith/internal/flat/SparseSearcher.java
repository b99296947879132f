package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.SparseRow;
import org.jspecify.annotations.Nullable;

/** Searches a {@link SparseEngine} by its inverted index, or scores every row where that gives no bounds. */
final class SparseSearcher implements Searcher {
    private final int size;
    private final Scorer scorer;
    private final @Nullable PostingSearch postings;
    private final SparseRow query = new SparseRow();
    private final int[] list = new int[Scorer.BLOCK];

    SparseSearcher(SparseEngine engine) {
        this.size = engine.rows().size();
        this.scorer = Scorer.of(engine.distance(), engine.rows());
        this.postings =
                engine.postings() == null ? null : new PostingSearch(engine.postings(), engine.distance(), scorer);
    }

    @Override
    public void search(double[] point, Collector collector) {
        query.set(point, point.length);
        search(collector);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        for (int i = 0; i < chunk.size(); i++) {
            chunk.read(i, query);
            search(chunk.open(0));
            chunk.close(i, 0);
        }
    }

    private void search(Collector collector) {
        scorer.bind(query);
        if (postings == null || !postings.search(query, collector)) {
            FlatSearcher.scoreAll(0, size, scorer, collector, list);
        }
    }
}
