package dev.kith.internal.collect;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What an engine is asked for: the {@code k} nearest of the rows that pass the filter and lie within the radius.
 *
 * @param effort how hard an approximate method tries, in its own unit; 0 until it is chosen
 * @param countOnly whether the rows are only counted, which needs {@code k} to be {@link #ALL}
 */
public record SearchRequest(int k, double radius, @Nullable IntPredicate filter, int effort, boolean countOnly) {
    /** The {@code k} of a search that is limited by its radius alone. */
    public static final int ALL = Integer.MAX_VALUE;

    public static SearchRequest nearest(int k) {
        return new SearchRequest(k, Double.POSITIVE_INFINITY, null, 0, false);
    }

    public SearchRequest withEffort(int effort) {
        return new SearchRequest(k, radius, filter, effort, countOnly);
    }

    public SearchRequest withFilter(@Nullable IntPredicate filter) {
        return new SearchRequest(k, radius, filter, effort, countOnly);
    }
}
