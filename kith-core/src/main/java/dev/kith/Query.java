package dev.kith;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.segment.RowFilter;
import java.util.function.LongPredicate;

/**
 * What to find around a point. A query is immutable, and can be used for any number of searches.
 *
 * {@snippet :
 * Query query = Query.nearest(10).where(Filter.eq("language", "en")).distinctBy("document");
 * }
 */
public final class Query {
    final int k;
    final double radius;
    final int effort;
    final RowFilter filter;
    final Refinement refinement;

    /** What engines are asked, apart from the filter. */
    final SearchRequest request;

    private final int threads;
    private final Progress progress;

    private Query(
            int k, double radius, int effort, RowFilter filter, Refinement refinement, int threads, Progress progress) {
        this.k = k;
        this.radius = radius;
        this.effort = effort;
        this.filter = filter;
        this.refinement = refinement;
        this.request = new SearchRequest(k, radius, null, effort, false);
        this.threads = threads;
        this.progress = progress;
    }

    /** The k nearest rows, or all rows if there are fewer. */
    public static Query nearest(int k) {
        return within(Double.POSITIVE_INFINITY).limit(k);
    }

    /** All rows at or within a distance. Only {@link Metric#DOT} and custom distances can be negative. */
    public static Query within(double radius) {
        if (Double.isNaN(radius)) {
            throw new IllegalArgumentException("the radius is not a number");
        }
        return new Query(SearchRequest.ALL, radius, 0, RowFilter.NONE, Refinement.NONE, 0, Progress.NONE);
    }

    /** At most the k nearest of these rows, as in {@code Query.within(2.5).limit(10)}. */
    public Query limit(int k) {
        return new Query(Checks.positive("k", k), radius, effort, filter, refinement, threads, progress);
    }

    /**
     * Only rows whose id passes this test and any earlier one. A batch calls the test from several threads, which
     * inherit the caller's inheritable thread-locals unless they come from an executor of yours.
     */
    public Query where(LongPredicate allowed) {
        return with(filter.and(allowed), refinement);
    }

    /** Only rows whose attributes pass this filter and any earlier one. */
    public Query where(Filter allowed) {
        return with(filter.and(allowed.condition), refinement);
    }

    /** Only rows with these ids, in any order. Few ids cost little, however large the index. Unknown ones are ignored. */
    public Query among(long... ids) {
        return with(filter.and(ids), refinement);
    }

    /** Only the nearest row for each value of an attribute. Rows that lack the attribute all count as distinct. */
    public Query distinctBy(String attribute) {
        return with(filter, refinement.distinctBy(attribute));
    }

    /** Like {@link #diversify(double, int)}, among four times as many candidates as results, and at least 20. */
    public Query diversify(double relevance) {
        return with(filter, refinement.diversify(relevance, 0));
    }

    /**
     * Picks the results by maximal marginal relevance (Carbonell and Goldstein, 1998): first the nearest row, and then
     * each time the one that is best at being near the point and far from those already picked. A store returns them in
     * that order, and an index by distance.
     *
     * @param relevance from 0, for the most diverse rows, to 1, for the nearest
     * @param candidates how many of the nearest rows to pick from
     * @throws IllegalArgumentException if the query is for a later page
     */
    public Query diversify(double relevance, int candidates) {
        return with(filter, refinement.diversify(relevance, Checks.positive("candidates", candidates)));
    }

    /**
     * The next page: only rows that sort after the last one of the page before. No row comes twice, even if the index is
     * approximate or other rows change between pages.
     *
     * @throws IllegalArgumentException if the query is diversified
     */
    public Query after(Neighbor last) {
        return with(filter, refinement.after(last));
    }

    /** The next page of a store's results, as {@link #after(Neighbor)} gives an index's. */
    public Query after(Hit last) {
        return after(new Neighbor(last.id(), last.distance()));
    }

    /** How hard an approximate method tries: more effort, more recall. Exact methods ignore it. */
    public Query effort(int effort) {
        return new Query(k, radius, Checks.positive("effort", effort), filter, refinement, threads, progress);
    }

    /** The threads that a batch uses, in place of the number that the index was given. */
    public Query threads(int threads) {
        return new Query(k, radius, effort, filter, refinement, Checks.positive("threads", threads), progress);
    }

    /** Who hears how a batch is getting on. */
    public Query progress(Progress progress) {
        return new Query(k, radius, effort, filter, refinement, threads, progress);
    }

    /** The workers of a batch, given those of its index. */
    Workers workers(Workers usual) {
        Workers workers = (threads == 0 ? usual : usual.withThreads(threads)).withListener(progress::report);
        return filter.test() == null ? workers : workers.inCallersContext();
    }

    private Query with(RowFilter newFilter, Refinement newRefinement) {
        return new Query(k, radius, effort, newFilter, newRefinement, threads, progress);
    }
}
