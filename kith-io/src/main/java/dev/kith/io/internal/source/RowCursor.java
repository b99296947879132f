package dev.kith.io.internal.source;

/** Walks the rows of one block after another, for one thread. */
public interface RowCursor {
    /** Goes to just before a block's first row. */
    void seek(int block);

    /** Goes to the next row, which the block is known to have. */
    void next();

    /** Writes as many numbers as the column is wide, or throws a {@link BadCellException}. */
    void numbers(int column, double[] into, int at);

    String text(int column);

    /** As {@link TableSource#isString}. */
    default boolean isString(int column) {
        return true;
    }

    /** The file and the line or row. */
    String place();
}
