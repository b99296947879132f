package dev.kith.internal.segment;

import dev.kith.internal.attribute.AttributeCondition;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a query demands of a row. Each part that is null demands nothing.
 *
 * @param test the user's test of an id
 * @param among the allowed ids, in ascending order
 */
public record RowFilter(
        @Nullable LongPredicate test,
        long @Nullable [] among,
        @Nullable AttributeCondition condition) {
    public static final RowFilter NONE = new RowFilter(null, null, null);

    public RowFilter and(LongPredicate allowed) {
        return new RowFilter(test == null ? allowed : test.and(allowed), among, condition);
    }

    public RowFilter and(AttributeCondition other) {
        return new RowFilter(test, among, condition == null ? other : AttributeCondition.and(condition, other));
    }

    public RowFilter and(long[] ids) {
        long[] earlier = among;
        long[] sorted = Arrays.stream(ids)
                .filter(id -> earlier == null || Arrays.binarySearch(earlier, id) >= 0)
                .sorted()
                .toArray();
        return new RowFilter(test, sorted, condition);
    }
}
