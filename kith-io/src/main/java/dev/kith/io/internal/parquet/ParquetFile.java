package dev.kith.io.internal.parquet;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ParquetFileReader;
import dev.kith.Precision;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.columnar.CellReader;
import dev.kith.io.internal.columnar.ColumnType;
import dev.kith.io.internal.columnar.ColumnarFile;
import dev.kith.io.internal.columnar.ColumnarSource;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A Parquet file. In a partitioned folder it also has a constant column for each level of its path. */
public final class ParquetFile implements ColumnarFile {
    /** Hardwood reports its choice of decoders on standard error. A logger's level lasts only while it is held. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

    private final Mapped input;
    private final int threads;
    private final int size;
    private final String pandasMetadata;
    private final List<ParquetLeaf> leaves;
    private final List<ColumnType> columns = new ArrayList<>();
    private final List<String> constants = new ArrayList<>();

    ParquetFile(String name, MemorySegment bytes, Map<String, String> partition, ReadSettings options)
            throws IOException {
        silenceLibrary();
        input = new Mapped(name, bytes);
        threads = options.threads();
        try (HardwoodContext context = HardwoodContext.create(threads);
                ParquetFileReader file = ParquetFileReader.open(input, context)) {
            size = ReadLimits.checkRows(name, file.getFileMetaData().numRows());
            pandasMetadata = file.getFileMetaData().keyValueMetadata().getOrDefault("pandas", "");
            leaves = file.getFileSchema().getColumns().stream()
                    .map(ParquetLeaf::new)
                    .toList();
        }
        leaves.forEach(leaf -> columns.add(leaf.type()));
        partition.forEach((key, value) -> {
            if (columns.stream().noneMatch(column -> column.name().equals(key))) {
                columns.add(new ColumnType(key, ColumnType.Value.OPAQUE, Precision.DOUBLE, false));
                constants.add(value);
            }
        });
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        if (!content.endsWith("PAR1")) {
            throw new FormatException(content.name(), "the Parquet footer is missing, so the file may have been cut");
        }
        return LibraryCall.on(
                content.name(),
                () -> new ColumnarSource(
                        content.name(),
                        List.of(new ParquetFile(content.name(), content.segment(0), Map.of(), options)),
                        options));
    }

    /** Turns Hardwood's log off, unless the application has set its level. */
    public static void silenceLibrary() {
        if (LIBRARY_LOG.getLevel() == null) {
            LIBRARY_LOG.setLevel(Level.OFF);
        }
    }

    @Override
    public String name() {
        return input.name;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<ColumnType> columns() {
        return columns;
    }

    @Override
    public String pandasMetadata() {
        return pandasMetadata;
    }

    @Override
    public Pass open() throws IOException {
        HardwoodContext context = HardwoodContext.create(threads);
        ParquetFileReader file = ParquetFileReader.open(input, context);
        return new Pass() {
            @Override
            public CellReader cells(int column, int batchRows) throws IOException {
                return column < leaves.size()
                        ? new ParquetCells(
                                file.buildColumnReader(column)
                                        .batchSize(batchRows)
                                        .build(),
                                leaves.get(column))
                        : new Constant(constants.get(column - leaves.size()));
            }

            @Override
            public void close() throws IOException {
                try (context) {
                    file.close();
                }
            }
        };
    }

    private static final class Constant extends CellReader {
        private final String text;

        Constant(String text) {
            super(false);
            this.text = text;
        }

        @Override
        public void next() {
            to = 1;
        }

        @Override
        protected boolean isNull(int value) {
            return text.equals("__HIVE_DEFAULT_PARTITION__");
        }

        @Override
        protected double number(int value) {
            return PlainNumbers.parse(text, '.');
        }

        @Override
        protected String text(int value) {
            return text;
        }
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
