package dev.kith.io.internal.source;

/** What a column's cells hold. The API's {@code Column.Kind} has the same constants. */
public enum CellKind {
    NUMBER,
    VECTOR,
    TEXT,
    DATE
}
