package dev.kith.io.internal.write;

import java.io.IOException;
import java.util.function.ObjIntConsumer;

/** Takes the cells of results, row after row, and writes them in one format. The caller checks the rows' width. */
public interface CellSink {
    void whole(long value) throws IOException;

    /** Takes a number. NaN is a missing value. */
    void decimal(double value) throws IOException;

    void text(String value) throws IOException;

    /** Takes a cell of a numeric column as it was typed. */
    default void numeral(String typed) throws IOException {
        text(typed);
    }

    /** Whether the format marks missing values apart from text, so that "NA" among dates should be written as one. */
    default boolean hasNulls() {
        return false;
    }

    /** Lets a source write whole rows for each item, which come out in order. It may be given other sinks and threads. */
    default void items(int count, ObjIntConsumer<CellSink> source) {
        for (int item = 0; item < count; item++) {
            source.accept(this, item);
        }
    }

    /** Ends the output, and flushes the stream. */
    void finish() throws IOException;
}
