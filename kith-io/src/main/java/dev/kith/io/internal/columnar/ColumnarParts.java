package dev.kith.io.internal.columnar;

import dev.kith.io.internal.source.BadCellException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Files with the same columns, whose rows follow each other. */
final class ColumnarParts implements Closeable {
    /** Sees a row's cell, and says whether to go on. */
    interface Visitor {
        boolean visit(int row, CellReader cell);
    }

    private final List<ColumnarFile> parts;
    /** The pass over the first file stays open, since a wide file's footer is slow to parse for each column. */
    private final ColumnarFile.Pass first;

    ColumnarParts(List<ColumnarFile> parts) throws IOException {
        this.parts = parts;
        first = parts.getFirst().open();
    }

    /** Visits the first rows of a column, in the files' order. */
    void scan(int column, int rows, int batchRows, Visitor visitor) throws IOException {
        int start = 0;
        for (int part = 0; part < parts.size() && start < rows; part++) {
            ColumnarFile file = parts.get(part);
            int count = Math.min(file.size(), rows - start);
            try (ColumnarFile.Pass later = part == 0 || count == 0 ? null : file.open()) {
                if (count > 0 && !scan(file, later == null ? first : later, column, start, count, batchRows, visitor)) {
                    return;
                }
            }
            start += count;
        }
    }

    private static boolean scan(
            ColumnarFile file, ColumnarFile.Pass pass, int column, int start, int count, int batchRows, Visitor visitor)
            throws IOException {
        int row = 0;
        try (CellReader cells = pass.cells(column, batchRows)) {
            for (; row < count; row++) {
                cells.next();
                if (!visitor.visit(start + row, cells)) {
                    return false;
                }
            }
            return true;
        } catch (BadCellException e) {
            throw e.at(file.name() + ", row " + row, file.columns().get(column).name());
        }
    }

    @Override
    public void close() throws IOException {
        first.close();
    }
}
