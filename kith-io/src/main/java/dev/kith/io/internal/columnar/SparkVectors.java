package dev.kith.io.internal.columnar;

import dev.kith.Precision;
import dev.kith.SparseBuilder;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.ReadLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Shows the four fields of each Spark ML vector in a file as one column of vectors. */
final class SparkVectors implements ColumnarFile {
    private static final List<String> FIELDS = List.of(".type", ".size", ".indices", ".values");

    private final ColumnarFile file;
    private final List<ColumnType> columns = new ArrayList<>();
    /** The file's first column for each of these. */
    private final List<Integer> firsts = new ArrayList<>();

    SparkVectors(ColumnarFile file) {
        this.file = file;
        for (int first = 0; first < file.columns().size(); first += isVector(first) ? FIELDS.size() : 1) {
            firsts.add(first);
            columns.add(
                    isVector(first)
                            ? new ColumnType(prefix(first), ColumnType.Value.NUMBER, Precision.DOUBLE, true)
                            : file.columns().get(first));
        }
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public int size() {
        return file.size();
    }

    @Override
    public List<ColumnType> columns() {
        return columns;
    }

    @Override
    public String pandasMetadata() {
        return file.pandasMetadata();
    }

    @Override
    public Pass open() throws IOException {
        Pass pass = file.open();
        return new Pass() {
            @Override
            public CellReader cells(int column, int batchRows) throws IOException {
                int first = firsts.get(column);
                return isVector(first)
                        ? new VectorReader(
                                pass.cells(first + 1, batchRows),
                                pass.cells(first + 2, batchRows),
                                pass.cells(first + 3, batchRows))
                        : pass.cells(first, batchRows);
            }

            @Override
            public void close() throws IOException {
                pass.close();
            }
        };
    }

    private boolean isVector(int first) {
        List<ColumnType> all = file.columns();
        return first + FIELDS.size() <= all.size()
                && IntStream.range(0, FIELDS.size())
                        .allMatch(i -> all.get(first + i).name().equals(prefix(first) + FIELDS.get(i))
                                && all.get(first + i).value() == ColumnType.Value.NUMBER);
    }

    private String prefix(int column) {
        String name = file.columns().get(column).name();
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    /** A vector is sparse if it has a size, and otherwise lists all its values. */
    static final class VectorReader extends CellReader {
        private final CellReader size;
        private final CellReader indices;
        private final CellReader values;
        private int[] places = new int[0];
        private double[] stored = new double[0];

        private VectorReader(CellReader size, CellReader indices, CellReader values) {
            super(true);
            this.size = size;
            this.indices = indices;
            this.values = values;
        }

        @Override
        public void next() throws IOException {
            size.next();
            indices.next();
            values.next();
            stored = new double[values.length()];
            values.numbers(stored);
            boolean sparse = size.length() > 0 && !size.isNull(size.from);
            to = sparse ? (int) size.number(size.from) : stored.length;
            if (to > ReadLimits.SPARSE_COLUMNS || (sparse && indices.length() != stored.length)) {
                throw new BadCellException(
                        "the vector's size is past the limit, or its indices do not match its values");
            }
            places = new int[stored.length];
            for (int i = 0; i < places.length; i++) {
                places[i] = sparse ? (int) indices.number(indices.from + i) : i;
                if (places[i] >= to || places[i] <= (i == 0 ? -1 : places[i - 1])) {
                    throw new BadCellException("the vector's indices are out of order, or past its size");
                }
            }
        }

        void addTo(SparseBuilder rows, int width) {
            if (length() != width) {
                throw BadCellException.wrongLength(length(), width);
            }
            rows.add(places, stored, places.length);
        }

        @Override
        int stored() {
            return stored.length;
        }

        @Override
        protected boolean isNull(int value) {
            return false;
        }

        @Override
        protected double number(int value) {
            int at = places.length == to ? value : Arrays.binarySearch(places, value);
            return at < 0 ? 0 : stored[at];
        }

        @Override
        protected String text(int value) {
            return Double.toString(number(value));
        }

        @Override
        public void close() throws IOException {
            size.close();
            indices.close();
            values.close();
        }
    }
}
