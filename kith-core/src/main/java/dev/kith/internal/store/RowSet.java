package dev.kith.internal.store;

import java.util.function.IntPredicate;

/** A filter of rows that has been evaluated, so a test is cheap and a planner need not sample it. */
public interface RowSet extends IntPredicate {
    /** How many rows pass. It may include rows that were removed since. */
    int count();

    /** The rows that pass, in ascending order. Callers must not change the array. */
    int[] rows();
}
