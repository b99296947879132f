package dev.kith.io.internal.parquet;

import dev.hardwood.InputFile;
import dev.hardwood.reader.ParquetFileReader;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.cell.CellParser;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MatrixBuilder;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.internal.source.TextPages;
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
public final class ParquetSource extends TableSource {
    /** Hardwood reports its choice of decoders on standard error. A logger's level lasts only while it is held. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

    private static final int BATCH_VALUES = 1 << 16;
    private static final int SAMPLED_VALUES = 256;

    private final FileContent content;
    private final MemorySegment bytes;
    private final int size;
    private final List<ParquetLeaf> leaves = new ArrayList<>();
    private final List<ColumnInfo> fields = new ArrayList<>();
    private final CellParser[] parsers;
    private final Map<Integer, TextPages> texts = new HashMap<>();

    /** Turns Hardwood's log off, unless the application has set its level. */
    public static void silenceLibrary() {
        if (LIBRARY_LOG.getLevel() == null) {
            LIBRARY_LOG.setLevel(Level.OFF);
        }
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        silenceLibrary();
        if (!content.endsWith("PAR1")) {
            throw new FormatException(content.name(), "the Parquet footer is missing, so the file may have been cut");
        }
        return content.through(() -> new ParquetSource(content, options));
    }

    private ParquetSource(FileContent content, ReadSettings options) throws IOException {
        super(content.name());
        this.content = content;
        bytes = content.segment(0);
        List<TypeInference> inferences = new ArrayList<>();
        try (ParquetFileReader file = reader()) {
            size = ReadLimits.checkRows(content.name(), file.getFileMetaData().numRows());
            file.getFileSchema().getColumns().forEach(column -> leaves.add(new ParquetLeaf(column)));
            for (ParquetLeaf leaf : leaves) {
                inferences.add(new TypeInference(options.missing()));
                ColumnInfo field = describe(file, leaf, inferences.getLast());
                fields.add(field.name().equals("__index_level_0__") ? field.asRowNames() : field);
            }
        }
        if (fields.isEmpty()) {
            throw new FormatException(content.name(), "there are no columns");
        }
        parsers = TypeInference.parsers(inferences, options, true);
    }

    /** The schema tells neither how long a list is, nor what a string spells, so the first values have to. */
    private ColumnInfo describe(ParquetFileReader file, ParquetLeaf leaf, TypeInference inference) throws IOException {
        boolean vector = leaf.isList() && leaf.kind() == CellKind.NUMBER;
        if (!leaf.isList() && leaf.kind() != CellKind.TEXT) {
            return new ColumnInfo(leaf.name(), leaf.kind(), 1);
        }
        try (ParquetCells cells = cells(file, leaf, SAMPLED_VALUES)) {
            for (int row = 0; row < size && inference.filled() < SAMPLED_VALUES; row++) {
                cells.next();
                if (vector) {
                    inference.addVector(cells.length());
                } else {
                    inference.add(cells.text(), true);
                }
            }
        }
        return inference.field(leaf.name());
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<ColumnInfo> fields() {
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
        MatrixBuilder matrix = new MatrixBuilder(rows, dimensions, narrow ? Precision.FLOAT : Precision.DOUBLE);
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

    private void copy(ParquetFileReader file, int column, int rows, MatrixBuilder matrix, int dimension)
            throws IOException {
        ParquetLeaf leaf = leaves.get(column);
        boolean spelled = leaf.kind() == CellKind.TEXT;
        double[] cell = new double[fields.get(column).width()];
        int row = 0;
        try (ParquetCells cells = cells(file, leaf, Math.ceilDiv(BATCH_VALUES, cell.length))) {
            for (; row < rows; row++) {
                cells.next();
                if (spelled) {
                    parsers[column].parse(cells.text(), cell, 0);
                } else {
                    cells.numbers(cell);
                }
                matrix.set(row, dimension, cell);
            }
        } catch (BadCellException e) {
            throw e.at(place(row), leaf.name());
        }
    }

    @Override
    public synchronized IntFunction<String> texts(int column) {
        return texts.computeIfAbsent(
                column,
                _ -> content.through(() -> {
                    TextPages.Part part = new TextPages.Part(0, size);
                    int batchRows =
                            Math.ceilDiv(BATCH_VALUES, fields.get(column).width());
                    try (ParquetFileReader file = reader();
                            ParquetCells cells = cells(file, leaves.get(column), batchRows)) {
                        for (int row = 0; row < size; row++) {
                            cells.next();
                            part.add(cells.text(), true);
                        }
                    }
                    return new TextPages(List.of(part));
                }));
    }

    private static ParquetCells cells(ParquetFileReader file, ParquetLeaf leaf, int batchRows) throws IOException {
        return new ParquetCells(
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
