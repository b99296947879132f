package dev.kith;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What to find around a point. A query is immutable, and can be used for any number of searches. */
public final class Query {
    final int k;
    final double radius;
    final @Nullable LongPredicate filter;
    final int effort;

    /** What engines are asked, apart from the filter. */
    final SearchRequest request;

    private final int threads;
    private final Progress progress;

    private Query(int k, double radius, @Nullable LongPredicate filter, int effort, int threads, Progress progress) {
        this.k = k;
        this.radius = radius;
        this.filter = filter;
        this.effort = effort;
        this.request = new SearchRequest(k, radius, null, effort, false);
        this.threads = threads;
        this.progress = progress;
    }

    /** The k nearest rows, or all rows if there are fewer. */
    public static Query nearest(int k) {
        return new Query(Checks.positive("k", k), Double.POSITIVE_INFINITY, null, 0, 0, Progress.NONE);
    }

    /** All rows at or within a distance. Only {@link Metric#DOT} and custom distances can be negative. */
    public static Query within(double radius) {
        if (Double.isNaN(radius)) {
            throw new IllegalArgumentException("the radius is not a number");
        }
        return new Query(SearchRequest.ALL, radius, null, 0, 0, Progress.NONE);
    }

    /** At most the k nearest of these rows, as in {@code Query.within(2.5).limit(10)}. */
    public Query limit(int k) {
        return new Query(Checks.positive("k", k), radius, filter, effort, threads, progress);
    }

    /** Only rows whose id passes this test and any earlier one. A batch calls the test from several threads. */
    public Query where(LongPredicate allowed) {
        return new Query(k, radius, filter == null ? allowed : filter.and(allowed), effort, threads, progress);
    }

    /** How hard an approximate method tries: more effort, more recall. Exact methods ignore it. */
    public Query effort(int effort) {
        return new Query(k, radius, filter, Checks.positive("effort", effort), threads, progress);
    }

    /** The threads that a batch uses, in place of the number that the index was given. */
    public Query threads(int threads) {
        return new Query(k, radius, filter, effort, Checks.positive("threads", threads), progress);
    }

    /** Who hears how a batch is getting on. */
    public Query progress(Progress progress) {
        return new Query(k, radius, filter, effort, threads, progress);
    }

    Workers workers(int defaultThreads) {
        return new Workers(threads == 0 ? defaultThreads : threads, progress::report);
    }
}
