package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.SparseRow;

/**
 * Sums cosines over the posting lists of a query, the shortest first, and scores the rows that the sums cannot rule
 * out. The longest lists are skipped once they can change the rank of few rows (MaxScore: Turtle and Flood, "Query
 * evaluation: strategies and optimizations", 1995). Not thread-safe.
 */
final class PostingSearch {
    /** Sums are in fixed point, with this as 1. Their last bit says that the row was <em>touched</em> by a list. */
    private static final float ONE = 0x1p30f;

    /** Above the error of a cosine from the floats of the weights, and from the fixed point of each term. */
    private static final double FLOAT_SLACK = 0x1p-21;

    private static final double TERM_SLACK = 0x1p-28;

    /** Scoring a row takes about as long as summing this many postings. */
    private static final int POSTINGS_PER_SCORE = 100;

    /** Rows are scored this many at a time: enough for their cache misses to overlap, while the bound stays fresh. */
    private static final int BATCH = 16;

    private final Postings postings;
    private final Distance distance;
    private final Scorer scorer;
    private final int size;
    private final boolean hasSafeLengths;
    private final int[] sums;
    private final boolean[] isDone;
    private final int[] touched;
    private final int[] batch = new int[BATCH];
    private final Collector leaders = new Collector();
    private int touchedCount;
    private int batchCount;
    private double slack;

    PostingSearch(Postings postings, Distance distance, Scorer scorer) {
        this.postings = postings;
        this.distance = distance;
        this.scorer = scorer;
        this.size = scorer.rows().size();
        this.sums = new int[size];
        this.isDone = new boolean[size];
        this.touched = new int[size + 1];
        boolean isSafe = true;
        for (int row = 0; row < size; row++) {
            isSafe &= CosineBound.isSafe(postings.length(row));
        }
        this.hasSafeLengths = isSafe;
    }

    /** Answers the query that the scorer is bound to, or returns false if lengths are too extreme to give bounds. */
    boolean search(SparseRow query, Collector collector) {
        QueryTerms terms = QueryTerms.of(query, postings);
        CosineBound bound = new CosineBound(distance, terms.length());
        if (bound.needsLengths() && !(hasSafeLengths && CosineBound.isSafe(terms.length()))) {
            return false;
        }
        clear();
        slack = FLOAT_SLACK + terms.count() * TERM_SLACK;
        int term = 0;
        while (term < terms.count() && !paysToStop(terms, term, bound, collector)) {
            add(terms.lists()[term], terms.weights()[term]);
            term++;
        }
        if (term == terms.count()) {
            scoreLeaders(bound, collector);
        }
        sift(term == terms.count() ? 0 : terms.rest()[term] + slack, bound, collector, Long.MAX_VALUE);
        flush(collector);
        long summed = terms.restPostings()[0] - terms.restPostings()[term];
        collector.work().visited(touchedCount, summed * CostModel.POSTING);
        return true;
    }

    private void clear() {
        for (int i = 0; i < touchedCount; i++) {
            sums[touched[i]] = 0;
            isDone[touched[i]] = false;
        }
        touchedCount = 0;
        batchCount = 0;
    }

    private void add(int list, double weight) {
        float scaled = (float) weight * (ONE / 2);
        int count = touchedCount;
        long end = postings.starts()[list + 1];
        for (long posting = postings.starts()[list]; posting < end; posting++) {
            int row = postings.row(posting);
            int sum = sums[row];
            touched[count] = row;
            count += ~sum & 1;
            sums[row] = (sum | 1) + 2 * (int) (scaled * postings.weight(posting));
        }
        touchedCount = count;
    }

    /** Asks only before a list that is longer than a pass over the touched rows, so all the asking costs little. */
    private boolean paysToStop(QueryTerms terms, int term, CosineBound bound, Collector collector) {
        if (postings.size(terms.lists()[term]) < Math.max(touchedCount, POSTINGS_PER_SCORE * BATCH)) {
            return false;
        }
        scoreLeaders(bound, collector);
        return sift(terms.rest()[term] + slack, bound, collector, terms.restPostings()[term] / POSTINGS_PER_SCORE);
    }

    /** Scores the k rows that look nearest so far, which gives the collector a tight bound. */
    private void scoreLeaders(CosineBound bound, Collector collector) {
        if (collector.request().k() == SearchRequest.ALL) {
            return;
        }
        leaders.reset(SearchRequest.nearest(collector.request().k()));
        double worst = Double.POSITIVE_INFINITY;
        for (int i = 0; i < touchedCount; i++) {
            int row = touched[i];
            double estimate = atLeast(sums[row] / (double) ONE, row, bound);
            if (estimate < worst && collector.allows(row)) {
                leaders.offer(estimate, row);
                worst = leaders.bound();
            }
        }
        for (int i = 0; i < leaders.size(); i++) {
            int row = leaders.row(i);
            if (!isDone[row]) {
                isDone[row] = true;
                score(row, collector);
            }
        }
        flush(collector);
    }

    /**
     * Finds the rows that the collector may yet keep, if the lists that are left add up to {@code rest} to a cosine.
     *
     * @param budget {@link Long#MAX_VALUE} to score those rows; or else to say only whether there are at most so many
     */
    private boolean sift(double rest, CosineBound bound, Collector collector, long budget) {
        boolean scores = budget == Long.MAX_VALUE;
        double limit = collector.bound();
        for (int i = 0; i < touchedCount && budget >= 0; i++) {
            int row = touched[i];
            if (atLeast(sums[row] / (double) ONE + slack + rest, row, bound) <= limit && !isDone[row]) {
                budget--;
                if (scores && collector.allows(row)) {
                    score(row, collector);
                    limit = collector.bound();
                }
            }
        }
        // Untouched rows are taken from the most promising on: by their lengths, or by their numbers where all tie.
        boolean allTie = !bound.needsLengths() || (rest == 0 && !bound.isEuclidean());
        for (int rank = 0; rank < size && budget >= 0; rank++) {
            int row = allTie ? rank : postings.rowOfRank(bound.isEuclidean() ? rank : size - 1 - rank);
            if (collector.admits(atLeast(rest, row, bound), allTie ? row : 0)) {
                budget -= sums[row] == 0 ? 1 : 0;
                if (scores && sums[row] == 0 && collector.allows(row)) {
                    score(row, collector);
                }
            } else if (!bound.isEuclidean() || postings.length(row) > 2 * rest * bound.queryLength()) {
                // Up to that length, a longer row may be nearer.
                break;
            }
        }
        return budget >= 0;
    }

    private double atLeast(double cosine, int row, CosineBound bound) {
        return bound.atLeast(cosine, bound.needsLengths() ? postings.length(row) : 1);
    }

    private void score(int row, Collector collector) {
        batch[batchCount++] = row;
        if (batchCount == BATCH) {
            flush(collector);
        }
    }

    private void flush(Collector collector) {
        collector.offerAll(scorer, batch, batchCount);
        batchCount = 0;
    }
}
