package dev.kith.io;

import java.io.OutputStream;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Writes rows of results, cell by cell, with a cell for each name of the header. Numbers keep their full precision. A
 * writer is for one thread, and leaves its stream open.
 */
public interface RowWriter {
    /** Writes CSV in UTF-8. Text that a spreadsheet would run gets an apostrophe, which {@link Table} takes off. */
    static RowWriter csv(OutputStream out, List<String> header) {
        return OutputFormat.CSV.writer(out, header, 1);
    }

    /** Writes a JSON array with one object on each line. */
    static RowWriter json(OutputStream out, List<String> header) {
        return OutputFormat.JSON.writer(out, header, 1);
    }

    /** Writes a .npy array of doubles with a column for each name. Text that is not a number is refused. */
    static RowWriter npy(OutputStream out, List<String> header) {
        return OutputFormat.NPY.writer(out, header, 1);
    }

    /** Writes a whole number. */
    RowWriter number(long value);

    /** Writes a number. NaN is a missing value. */
    RowWriter number(double value);

    /** Writes text. */
    RowWriter text(String value);

    /** Writes a cell of a numeric column as it was typed. In JSON, a plain number has no quotes. */
    default RowWriter numeral(String typed) {
        return text(typed);
    }

    /** Writes a missing value. */
    RowWriter missing();

    /** Writes a cell of a table as it was typed. In JSON, a plain number of a numeric column has no quotes. */
    default RowWriter cell(Column column, int row) {
        return text(column.text(row));
    }

    /** Ends a row. */
    void endRow();

    /**
     * Lets {@code source} write any number of whole rows for each item from 0 up to {@code count}. They come out in the
     * order of the items. A writer of text that has threads calls the source on several, each time with the writer to use.
     */
    default void rows(int count, ObjIntConsumer<RowWriter> source) {
        for (int item = 0; item < count; item++) {
            source.accept(this, item);
        }
    }

    /** Ends the output, and flushes the stream. */
    void finish();
}
