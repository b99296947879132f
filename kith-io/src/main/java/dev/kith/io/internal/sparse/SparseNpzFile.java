package dev.kith.io.internal.sparse;

import dev.kith.Vectors;
import dev.kith.io.internal.array.NpyValues;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What scipy.sparse.save_npz writes: the arrays of a CSR, CSC, COO, BSR or DIA matrix. */
public final class SparseNpzFile {
    /** The files that every such archive has. */
    public static final List<String> MEMBERS = List.of("format.npy", "shape.npy", "data.npy");

    private final Function<String, FileContent> members;
    private final NpyValues data;
    private final long rows;
    private final long columns;
    private final MatrixEntries entries;

    private SparseNpzFile(String name, Function<String, FileContent> members) {
        this.members = members;
        data = array("data");
        NpyValues shape = array("shape");
        if (shape.size() != 2 || data.isComplex()) {
            throw new FormatException(name, "a sparse array must have two axes and real numbers");
        }
        rows = shape.whole(0);
        columns = shape.whole(1);
        entries = new MatrixEntries(name, rows, columns);
    }

    public static TableSource open(String name, Function<String, FileContent> members, ReadSettings options) {
        return LibraryCall.on(
                name, () -> new SparseSource(name, "", new SparseNpzFile(name, members).read(name), Map.of(), options));
    }

    private Vectors read(String name) {
        String format = array("format").text(0);
        switch (format) {
            case "csr" -> compressed(1, 1, false);
            case "csc" -> compressed(1, 1, true);
            case "bsr" -> compressed(data.axis(1), data.axis(2), false);
            case "coo" -> listed();
            case "dia" -> diagonals();
            default ->
                throw new FormatException(
                        name, "the sparse format " + MessageText.quote(format) + " is unknown; save the matrix as CSR");
        }
        return entries.toRows(name, data.precision().widened());
    }

    /** Reads blocks of some size, listed row by row or column by column. */
    private void compressed(long height, long width, boolean byColumn) {
        NpyValues starts = array("indptr");
        NpyValues indices = array("indices");
        long block = 0;
        for (long line = 0; line < (byColumn ? columns : rows) / height; line++) {
            if (starts.whole(line) != block) {
                throw new BadCellException("the offsets of the rows are out of order");
            }
            for (long end = starts.whole(line + 1); block < end; block++) {
                long top = (byColumn ? indices.whole(block) : line) * height;
                long left = (byColumn ? line : indices.whole(block)) * width;
                for (long i = 0; i < height * width; i++) {
                    entries.add(top + i / width, left + i % width, data.number(block * height * width + i));
                }
            }
        }
    }

    private void listed() {
        NpyValues row = array("row");
        NpyValues column = array("col");
        for (long i = 0; i < data.size(); i++) {
            entries.add(row.whole(i), column.whole(i), data.number(i));
        }
    }

    private void diagonals() {
        NpyValues offsets = array("offsets");
        for (long i = 0; i < data.size(); i++) {
            long column = i % data.axis(1);
            long row = column - offsets.whole(i / data.axis(1));
            if (row >= 0 && row < rows && column < columns) {
                entries.add(row, column, data.number(i));
            }
        }
    }

    private NpyValues array(String name) {
        return new NpyValues(members.apply(name + ".npy"));
    }
}
