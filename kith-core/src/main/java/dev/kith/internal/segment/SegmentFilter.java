package dev.kith.internal.segment;

import dev.kith.internal.attribute.AttributeCondition;
import dev.kith.internal.attribute.MatchedRows;
import dev.kith.internal.store.RowSet;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's filter as a test of one segment's rows: those that match, and pass a further test. */
record SegmentFilter(MatchedRows matched, IntPredicate further) implements RowSet {
    /** Clearing a bit set costs about one binary search for each so many rows. */
    private static final int ROWS_PER_SEARCH = 4096;

    /** The test for so many queries, or null if every row passes. It is a {@link RowSet} if it lists its rows. */
    static @Nullable IntPredicate of(Segment segment, RowFilter filter, int queries) {
        RowIds ids = segment.ids();
        IntPredicate further = further(segment, filter);
        MatchedRows matched = matched(segment, filter);
        if (matched == null) {
            return further;
        }
        if (matched instanceof MatchedRows.Sparse sparse
                && (long) sparse.count() * queries > Math.max(ROWS_PER_SEARCH, ids.size() / ROWS_PER_SEARCH)) {
            matched = sparse.dense(ids.size());
        }
        return further == null ? matched : new SegmentFilter(matched, further);
    }

    /** What a row that matches must still pass: it remains, and the user's test takes its id. Null if all do. */
    static @Nullable IntPredicate further(Segment segment, RowFilter filter) {
        Tombstones removed = segment.removed;
        RowIds ids = segment.ids();
        LongPredicate test = filter.test();
        if (test == null) {
            return removed.count() > 0 ? removed : null;
        }
        return row -> removed.test(row) && test.test(ids.get(row));
    }

    private static @Nullable MatchedRows matched(Segment segment, RowFilter filter) {
        AttributeCondition condition = filter.condition();
        MatchedRows meeting = condition == null ? null : segment.core.attributes.matching(condition);
        long[] among = filter.among();
        if (among == null) {
            return meeting;
        }
        return MatchedRows.Sparse.of(Arrays.stream(among)
                .mapToInt(segment::find)
                .filter(row -> row >= 0 && (meeting == null || meeting.test(row)))
                .toArray());
    }

    @Override
    public boolean test(int row) {
        return matched.test(row) && further.test(row);
    }

    @Override
    public int count() {
        return matched.count();
    }

    @Override
    public int[] rows() {
        return IntStream.of(matched.rows()).filter(further).toArray();
    }
}
