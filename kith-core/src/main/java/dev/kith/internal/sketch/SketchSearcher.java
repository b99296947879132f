package dev.kith.internal.sketch;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Searches any sketches of one space, and scores only the rows that they cannot rule out. Not thread-safe. */
public final class SketchSearcher {
    /** Rows are scored this many at a time, so that a falling bound spares the later ones. */
    private static final int ROWS_PER_ROUND = 16;

    private final SketchedQuery query;
    private final Residual scratch;
    private final Prefetcher sketchFetcher = new Prefetcher();
    private final Prefetcher rowFetcher = new Prefetcher();
    private final Collector bestKeys = new Collector();
    private final Collector found = new Collector();
    private final int[] block = new int[Scorer.BLOCK];

    // The candidates.
    private int[] rows = {};
    private double[] keys = {};
    private int count;

    SketchSearcher(SketchSpace space) {

        this.query = new SketchedQuery(space);
        this.scratch = new Residual(space);
    }

    /** Starts a query.  */
    public void bind(double[] point) {

        query.bind(point);
    }

    /** Makes the listed rows the candidates, as far as they may be within a true distance, and says whether any is. */
    public boolean list(Sketches sketches, int[] listed, double bound) {
        reserve(listed.length);
        System.arraycopy(listed, 0, rows, 0, listed.length);
        count = listed.length;
        for (int row : listed) {
            sketches.require(row, scratch);
        }
        estimate(sketches, query.limit(bound));
        return count > 0;
    }

    /** Makes the rows that may be within a true distance the candidates, and says whether there are any. */
    public boolean list(SketchPlanes planes, double bound) {
        double limit = query.limit(bound);
        reserve(planes.sketches().size());
        count = planes.list(query, limit, rows);
        estimate(planes.sketches(), limit);
        return count > 0;
    }

    public boolean isCandidate(int row) {
        int i = 0;
        while (i < count && rows[i] != row) {
            i++;
        }
        return i < count;
    }

    /** Drops the candidates that fail a test. */
    public void retain(IntPredicate allowed) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            keys[kept] = keys[i];
            kept += allowed.test(rows[i]) ? 1 : 0;
        }
        count = kept;
    }

    /** The answer among the candidates, or null if that takes more than {@code budget} distances beyond the first k. */
    public @Nullable SearchResult score(Scorer scorer, SearchRequest request, long budget) {
        found.reset(request);

        if (count > request.k()) {
            scoreBestKeys(scorer, request.k());
        }
        if (count > budget) {
            return null;
        }
        for (int next = 0; next < count; ) {
            double limit = query.limit(found.bound());
            int size = 0;
            for (; next < count && size < ROWS_PER_ROUND; next++) {
                block[size] = rows[next];
                size += keys[next] > limit ? 0 : 1;
            }
            scoreBlock(scorer, size);
        }
        return SearchResult.of(found);
    }

    private void reserve(int size) {
        if (rows.length < size) {
            rows = new int[size + size / 4];
            keys = new double[rows.length];
        }
    }

    private void estimate(Sketches sketches, double limit) {
        int kept = 0;
        for (int from = 0; from < count; from += block.length) {
            int size = Math.min(block.length, count - from);
            System.arraycopy(rows, from, block, 0, size);
            sketchFetcher.fetch(sketches.data, sketches.stride, block, size);
            for (int i = 0; i < size; i++) {
                double key = query.key(sketches, block[i]);
                rows[kept] = block[i];
                keys[kept] = key;
                kept += key > limit ? 0 : 1;
            }
        }
        count = kept;
    }

    /** Scores the k most promising candidates, and drops them and all that their bound rules out. */
    private void scoreBestKeys(Scorer scorer, int k) {
        bestKeys.reset(SearchRequest.nearest(k));
        double worst = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            if (keys[i] < worst && bestKeys.offer(keys[i], i)) {
                worst = bestKeys.bound();
            }
        }
        for (int from = 0; from < bestKeys.size(); from += block.length) {
            int size = Math.min(block.length, bestKeys.size() - from);
            for (int i = 0; i < size; i++) {
                block[i] = rows[bestKeys.row(from + i)];
                rows[bestKeys.row(from + i)] = -1;
            }
            scoreBlock(scorer, size);
        }
        double limit = query.limit(found.bound());
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (!(keys[i] > limit) && rows[i] >= 0) {
                rows[kept] = rows[i];
                keys[kept++] = keys[i];
            }
        }
        count = kept;
    }

    private void scoreBlock(Scorer scorer, int size) {
        rowFetcher.fetch(scorer.rows().data(), scorer.rows().rowBytes(), block, size);
        found.offerAll(scorer, block, size);
    }
}
