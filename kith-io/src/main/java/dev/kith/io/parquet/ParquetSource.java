package dev.kith.io.parquet;

import dev.hardwood.InputFile;
import dev.hardwood.reader.ParquetFileReader;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import dev.kith.io.cell.Spelling;
import dev.kith.io.cell.Survey;
import dev.kith.io.source.BadCell;
import dev.kith.io.source.Content;
import dev.kith.io.source.Field;
import dev.kith.io.source.Limits;
import dev.kith.io.source.Matrix;
import dev.kith.io.source.Source;
import dev.kith.io.source.Texts;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A Parquet file. A list of numbers is a vector, and a string is read as a cell of CSV is. */
public final class ParquetSource implements Source {
    /** Hardwood reports its choice of decoders on standard error. A logger's level lasts only while it is held. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

    private static final int BATCH_VALUES = 1 << 16;
    private static final int SURVEYED_VALUES = 256;

    private final Content content;
    private final MemorySegment bytes;
    private final int size;
    private final List<Leaf> leaves = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final Spelling[] spellings;
    private final Map<Integer, Texts> texts = new HashMap<>();

    public static Source open(Content content, ReadOptions options) {
        if (LIBRARY_LOG.getLevel() == null) {
            LIBRARY_LOG.setLevel(Level.OFF);
        }
        if (!content.endsWith("PAR1")) {
            throw new DataException(content.name(), "the Parquet footer is missing, so the file may have been cut");
        }
        return content.through(() -> new ParquetSource(content, options));
    }

    private ParquetSource(Content content, ReadOptions options) throws IOException {
        this.content = content;
        bytes = content.segment(0);
        List<Survey> surveys = new ArrayList<>();
        try (ParquetFileReader file = reader()) {
            size = Limits.checkRows(content.name(), file.getFileMetaData().numRows());
            file.getFileSchema().getColumns().forEach(column -> leaves.add(new Leaf(column)));
            for (Leaf leaf : leaves) {
                surveys.add(new Survey());
                Field field = describe(file, leaf, surveys.getLast());
                fields.add(field.name().equals("__index_level_0__") ? field.asRowNames() : field);
            }
        }
        if (fields.isEmpty()) {
            throw new DataException(content.name(), "there are no columns");
        }
        spellings = Survey.spellings(surveys, options, true);
    }

    /** The schema tells neither how long a list is, nor what a string spells, so the first values have to. */
    private Field describe(ParquetFileReader file, Leaf leaf, Survey survey) {
        boolean vector = leaf.isList() && leaf.kind() == Column.Kind.NUMBER;
        if (!leaf.isList() && leaf.kind() != Column.Kind.TEXT) {
            return new Field(leaf.name(), leaf.kind(), 1);
        }
        try (Cells cells = cells(file, leaf, SURVEYED_VALUES)) {
            for (int row = 0; row < size && survey.filled() < SURVEYED_VALUES; row++) {
                cells.next();
                if (vector) {
                    survey.addVector(cells.length());
                } else {
                    survey.add(cells.text());
                }
            }
        }
        return survey.field(leaf.name());
    }

    @Override
    public String name() {
        return content.name();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return true;
    }

    @Override
    public Vectors numbers(int[] columns, int rows) {
        int dimensions =
                Arrays.stream(columns).map(column -> fields.get(column).width()).sum();
        boolean narrow =
                Arrays.stream(columns).allMatch(column -> leaves.get(column).fitsFloat());
        Matrix matrix = new Matrix(rows, dimensions, narrow ? Precision.FLOAT : Precision.DOUBLE);
        return content.through(() -> {
            try (ParquetFileReader file = reader()) {
                int dimension = 0;
                for (int column : columns) {
                    copy(file, column, rows, matrix, dimension);
                    dimension += fields.get(column).width();
                }
            }
            return matrix.vectors();
        });
    }

    private void copy(ParquetFileReader file, int column, int rows, Matrix matrix, int dimension) {
        Leaf leaf = leaves.get(column);
        boolean spelled = leaf.kind() == Column.Kind.TEXT;
        double[] cell = new double[fields.get(column).width()];
        int row = 0;
        try (Cells cells = cells(file, leaf, Math.ceilDiv(BATCH_VALUES, cell.length))) {
            for (; row < rows; row++) {
                cells.next();
                if (spelled) {
                    spellings[column].parse(cells.text(), cell, 0);
                } else {
                    cells.numbers(cell);
                }
                matrix.set(row, dimension, cell);
            }
        } catch (BadCell e) {
            throw e.at(place(row), leaf.name());
        }
    }

    @Override
    public synchronized IntFunction<String> texts(int column) {
        return texts.computeIfAbsent(
                column,
                _ -> content.through(() -> {
                    Texts.Part part = new Texts.Part(0, size);
                    int batchRows =
                            Math.ceilDiv(BATCH_VALUES, fields.get(column).width());
                    try (ParquetFileReader file = reader();
                            Cells cells = cells(file, leaves.get(column), batchRows)) {
                        for (int row = 0; row < size; row++) {
                            cells.next();
                            part.add(cells.text());
                        }
                    }
                    return new Texts(List.of(part));
                }));
    }

    private static Cells cells(ParquetFileReader file, Leaf leaf, int batchRows) {
        return new Cells(
                file.buildColumnReader(leaf.schema().columnIndex())
                        .batchSize(batchRows)
                        .build(),
                leaf);
    }

    private ParquetFileReader reader() throws IOException {
        return ParquetFileReader.open(new Mapped(content.name(), bytes));
    }

    private record Mapped(String name, MemorySegment bytes) implements InputFile {
        @Override
        public ByteBuffer readRange(long offset, int length) {
            return bytes.asSlice(offset, length).asByteBuffer();
        }

        @Override
        public long length() {
            return bytes.byteSize();
        }

        @Override
        public void open() {}

        @Override
        public void close() {}
    }
}
