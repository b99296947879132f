package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.SparseRow;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Sums cosines over the posting lists of a query, for a window of rows at a time, and scores the rows that the sums
 * cannot rule out. Not thread-safe.
 */
final class PostingSearch {
    /** The sums of so many rows stay in the first cache. */
    private static final int WINDOW = 4096;

    /** Windows double from this size, so that the leaders are good before most rows are met. */
    private static final int FIRST_WINDOW = 128;

    /** With fewer postings in a window, visiting their rows is quicker than a pass over all of it. */
    private static final int MIN_POSTINGS_TO_SWEEP = WINDOW / 32;

    /** The sum of a row that no list has <em>touched</em>. No term that is above 0, however small, leaves it so. */
    private static final float UNTOUCHED = -0f;

    /** Above the error of a cosine from the floats of the weights, and from each addition. */
    private static final double FLOAT_SLACK = 0x1p-21;

    private static final double TERM_SLACK = 0x1p-23;

    /** Postings are added this many at a time while they all lie in the window. */
    private static final int RUN = 32;

    private final Postings postings;
    private final Distance distance;
    private final Scorer scorer;
    private final int size;
    private final boolean hasSafeLengths;
    private final float[] sums = new float[WINDOW];
    private final double[] lengths = new double[WINDOW];
    private final float[] keys = new float[WINDOW];
    private final int[] places = new int[WINDOW];
    private final BitSet scored = new BitSet();
    private final int[] batch = new int[Scorer.BLOCK];
    private int batchCount;

    /** The nearest rows by the most that their distances can be, which bounds the answer with no row scored. */
    private final Collector leaders = new Collector();

    /** The rows that were within that bound when they were met, by the least that their distances can be. */
    private final Collector candidates = new Collector();

    PostingSearch(Postings postings, Distance distance, Scorer scorer) {
        this.postings = postings;
        this.distance = distance;
        this.scorer = scorer;
        this.size = scorer.rows().size();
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
        scored.clear();
        batchCount = 0;
        Arrays.fill(sums, UNTOUCHED);
        leaders.reset(
                new SearchRequest(collector.request().k(), collector.request().radius(), null, 0, false));
        candidates.reset(SearchRequest.nearest(SearchRequest.ALL));
        findCandidates(terms, bound, collector);
        for (int i = 0; i < candidates.size(); i++) {
            if (candidates.distance(i) <= leaders.bound()) {
                score(candidates.row(i), collector);
            }
        }
        flush(collector);
        scoreUntouched(bound, collector);
        return true;
    }

    private void findCandidates(QueryTerms terms, CosineBound bound, Collector collector) {
        long[] from = new long[terms.count()];
        long[] to = new long[terms.count()];
        Arrays.setAll(to, term -> postings.starts()[terms.lists()[term]]);
        double slack = FLOAT_SLACK + terms.count() * TERM_SLACK;
        for (int first = 0, next, width = FIRST_WINDOW;
                first < size;
                first = next, width = Math.min(WINDOW, 2 * width)) {
            int count = Math.min(width, size - first);

            next = size;
            int summed = 0;
            for (int term = 0; term < terms.count(); term++) {
                long end = postings.starts()[terms.lists()[term] + 1];
                from[term] = to[term];
                to[term] = add(from[term], end, terms.weights()[term], first, count);
                summed += (int) (to[term] - from[term]);
                next = to[term] < end ? Math.min(next, postings.row(to[term])) : next;
            }
            collector.work().visited(Math.min(summed, count), summed * CostModel.POSTING);

            if (summed >= MIN_POSTINGS_TO_SWEEP) {
                sweep(first, count, slack, bound, collector);
            } else {
                for (int term = 0; term < terms.count(); term++) {
                    for (long posting = from[term]; posting < to[term]; posting++) {
                        sift(first, postings.row(posting) - first, slack, bound, collector);
                    }
                }
            }
        }
    }

    /** Adds a list's postings in a window of rows, and returns the first posting beyond it. */
    private long add(long from, long end, float weight, int first, int count) {
        long next = from;
        for (; next + RUN <= end && postings.row(next + RUN - 1) - first < count; next += RUN) {
            for (int i = 0; i < RUN; i++) {
                sums[postings.row(next + i) - first] += weight * postings.weight(next + i);
            }
        }
        for (; next < end && postings.row(next) - first < count; next++) {
            sums[postings.row(next) - first] += weight * postings.weight(next);
        }
        return next;
    }

    private void sweep(int first, int count, double slack, CosineBound bound, Collector collector) {
        if (bound.needsLengths()) {
            postings.readLengths(first, count, lengths);
        }
        bound.keys(sums, slack, lengths, count, keys);
        int passed = DenseKernel.INSTANCE.atMost(keys, 0, count, bound.keyLimit(leaders.bound(), slack), places);
        for (int i = 0; i < passed; i++) {
            sift(first, places[i], slack, bound, collector);
        }
        Arrays.fill(sums, 0, count, UNTOUCHED);
    }

    /** Makes a touched row a candidate, unless the leaders rule it out. */
    private void sift(int first, int place, double slack, CosineBound bound, Collector collector) {
        float sum = sums[place];
        sums[place] = UNTOUCHED;
        int row = first + place;
        double least = bound.atLeast(sum + slack, length(row, bound));
        if (Float.floatToRawIntBits(sum) != Float.floatToRawIntBits(UNTOUCHED)
                && least <= leaders.bound()
                && collector.allows(row)) {
            candidates.offer(least, row);
            leaders.offer(bound.atMost(sum - slack, length(row, bound)), row);
        }
    }

    /** Takes rows at a cosine of 0 from the most promising on: by their lengths, or by their numbers where all tie. */
    private void scoreUntouched(CosineBound bound, Collector collector) {
        for (int rank = 0; rank < size; rank++) {
            int row = bound.isEuclidean() ? postings.rowOfRank(rank) : rank;
            if (!collector.admits(bound.atLeast(0, length(row, bound)), bound.isEuclidean() ? 0 : row)) {
                return;
            }
            if (!scored.get(row) && collector.allows(row)) {
                score(row, collector);
                flush(collector);
            }
        }
    }

    private double length(int row, CosineBound bound) {
        return bound.needsLengths() ? postings.length(row) : 1;
    }

    private void score(int row, Collector collector) {
        scored.set(row);
        batch[batchCount++] = row;
        if (batchCount == batch.length) {
            flush(collector);
        }
    }

    private void flush(Collector collector) {
        collector.offerAll(scorer, batch, batchCount);
        batchCount = 0;
    }
}
