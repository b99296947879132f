package dev.kith.benchmarks.wide;

/** What a cell asks of its index, and what its number n means. */
enum Ask {
    /** The n nearest, in a batch. */
    NEAREST,
    /** The n nearest, one query per call. */
    SINGLE,
    /** All rows within a radius that holds about n. */
    WITHIN,
    /** How many rows lie within such a radius. */
    COUNT,
    /** All pairs of rows within such a radius. */
    PAIRS,
    /** Each row's n nearest among the others. */
    SELF,
    /** The 10 nearest among every n-th row. */
    FILTER,
    /** The keys of the 10 nearest in a store, among every n-th row, which an attribute marks. */
    STORE,
    /** The n nearest, after a third of the rows have been replaced in small steps. */
    CHANGED,
    /** The n nearest, from a saved index. */
    OPENED
}
