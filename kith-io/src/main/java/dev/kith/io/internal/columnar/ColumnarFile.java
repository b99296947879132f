package dev.kith.io.internal.columnar;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One file of typed columns. */
public interface ColumnarFile {
    String name();

    int size();

    List<ColumnType> columns();

    /** The JSON that pandas stores with a table, or "" if there is none. */
    String pandasMetadata();

    /** Starts a pass over some of the columns. */
    Pass open() throws IOException;

    /** Reads columns, each from its first row. */
    interface Pass extends Closeable {
        CellReader cells(int column, int batchRows) throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
