package dev.kith.io.internal.write;

/** How a text format spells cells and rows. It has no state, so threads share it. */
public interface TextFormat {
    /** What comes before the first row. */
    String opening();

    /** Writes what comes before a cell. */
    void startCell(StringBuilder out, int column, boolean firstRow);

    default void decimal(StringBuilder out, double value) {
        out.append(value);
    }

    void text(StringBuilder out, String value);

    default void numeral(StringBuilder out, String typed) {
        text(out, typed);
    }

    void missing(StringBuilder out);

    void endRow(StringBuilder out);

    /** What comes after the last row. */
    default String closing(boolean anyRows) {
        return "";
    }

    /** As {@link CellSink#hasNulls}. */
    default boolean hasNulls() {
        return false;
    }
}
