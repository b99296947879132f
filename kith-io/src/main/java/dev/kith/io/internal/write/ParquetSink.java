package dev.kith.io.internal.write;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.StructBuilder;
import dev.hardwood.writer.WriterConfig;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.parquet.ParquetFile;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.SpoolStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Writes Parquet through Hardwood. A column's type is the narrowest that holds all its cells, which is known only at the
 * end, so the cells wait in a temporary file.
 */
public final class ParquetSink implements CellSink {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final long ROW_GROUP_BYTES = 32 << 20;

    // The types of cells and columns, from the narrowest.
    private static final byte MISSING = 0;
    private static final byte WHOLE = 1;
    private static final byte DECIMAL = 2;
    private static final byte TEXT = 3;

    private final OutputStream out;
    private final List<String> header;
    private final byte[] columnTypes;
    private final FileChannel spool;
    private final DataOutputStream spooled;
    private long cells;

    public ParquetSink(OutputStream out, List<String> header) {
        ParquetFile.silenceLibrary();
        this.out = out;
        this.header = header;
        columnTypes = new byte[header.size()];
        try {
            spool = SpoolStream.temporaryFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        spooled = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool), BUFFER_BYTES));
    }

    @Override
    public void whole(long value) throws IOException {
        start(WHOLE, WHOLE).writeLong(value);
    }

    @Override
    public void decimal(double value) throws IOException {
        if (Double.isNaN(value)) {
            start(MISSING, MISSING);
        } else {
            start(DECIMAL, DECIMAL).writeDouble(value);
        }
    }

    @Override
    public void text(String value) throws IOException {
        spoolText(value, TEXT);
    }

    /** The cell stays as typed, in case another makes its column text. */
    @Override
    public void numeral(String typed) throws IOException {
        if (MissingValues.USUAL.isNumber(typed)) {
            start(MISSING, MISSING);
        } else if (!JsonFormat.NUMBER.matcher(typed).matches()) {
            text(typed);
        } else if (Double.isNaN(PlainNumbers.parse(typed, PlainNumbers.NO_MARK))
                || typed.contains("e")
                || typed.contains("E")) {
            spoolText(typed, DECIMAL);
        } else {
            spoolText(typed, new BigInteger(typed).bitLength() < Long.SIZE ? WHOLE : TEXT);
        }
    }

    @Override
    public boolean hasNulls() {
        return true;
    }

    @Override
    public void finish() throws IOException {
        spooled.flush();
        WriterConfig config = WriterConfig.builder()
                .codec(CompressionCodec.SNAPPY)
                .rowGroupBufferTargetBytes(ROW_GROUP_BYTES)
                .build();
        try (DataInputStream in = new DataInputStream(
                        new BufferedInputStream(Channels.newInputStream(spool.position(0)), BUFFER_BYTES));
                ParquetFileWriter file = ParquetFileWriter.create(new StreamFile(out), schema(), config)) {
            var rows = file.rowWriter();
            for (long row = 0; row < cells / header.size(); row++) {
                rows.writeRow(builder -> copyRow(in, builder));
            }
        }
        out.flush();
    }

    private void spoolText(String text, byte columnType) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        start(TEXT, columnType).writeInt(bytes.length);
        spooled.write(bytes);
    }

    private DataOutputStream start(byte cellType, byte columnType) throws IOException {
        int column = (int) (cells++ % columnTypes.length);
        columnTypes[column] = (byte) Math.max(columnTypes[column], columnType);
        spooled.writeByte(cellType);
        return spooled;
    }

    private FileSchema schema() {
        FileSchema.Builder schema = FileSchema.builder("results");
        for (int column = 0; column < columnTypes.length; column++) {
            String name = header.get(column);
            switch (columnTypes[column]) {
                case WHOLE -> schema.addColumn(name, PhysicalType.INT64, RepetitionType.OPTIONAL);
                case TEXT ->
                    schema.addColumn(
                            name, PhysicalType.BYTE_ARRAY, RepetitionType.OPTIONAL, new LogicalType.StringType());
                default -> schema.addColumn(name, PhysicalType.DOUBLE, RepetitionType.OPTIONAL);
            }
        }
        return schema.build();
    }

    private void copyRow(DataInputStream in, StructBuilder row) {
        try {
            for (int column = 0; column < columnTypes.length; column++) {
                Object cell = switch (in.readByte()) {
                    case WHOLE -> in.readLong();
                    case DECIMAL -> in.readDouble();
                    case TEXT -> new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
                    default -> null;
                };
                if (cell == null) {
                    row.setNull(column);
                } else if (columnTypes[column] == TEXT) {
                    row.setString(column, cell.toString());
                } else if (columnTypes[column] == WHOLE) {
                    row.setLong(column, cell instanceof Long whole ? whole : Long.parseLong(cell.toString()));
                } else {
                    row.setDouble(
                            column,
                            cell instanceof Number number ? number.doubleValue() : Double.parseDouble(cell.toString()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The caller's stream, which stays open. */
    private static final class StreamFile implements OutputFile {
        private final OutputStream out;
        private long position;

        StreamFile(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(ByteBuffer bytes) throws IOException {
            position += Channels.newChannel(out).write(bytes);
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void create() {}

        @Override
        public void close() {}

        @Override
        public void discard() {}
    }
}
