package dev.kith.io.internal.write;

import dev.kith.io.internal.array.NpyHeader;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.SpoolStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a 2-D array of doubles. The header has to count the rows, so many rows wait in a temporary file. */
public final class NpySink implements CellSink {
    private static final int BUFFER_BYTES = 1 << 18;

    private final OutputStream out;
    private final List<String> header;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private @Nullable FileChannel spool;
    private long cells;

    public NpySink(OutputStream out, List<String> header) {
        this.out = out;
        this.header = header;
    }

    @Override
    public void whole(long value) throws IOException {
        try {
            decimal(BadCellException.exactly(value, false));
        } catch (BadCellException _) {
            throw refuse(Long.toString(value));
        }
    }

    @Override
    public void decimal(double value) throws IOException {
        if (!buffer.hasRemaining()) {
            if (spool == null) {
                spool = SpoolStream.temporaryFile();
            }
            Channels.newOutputStream(spool).write(buffer.array());
            buffer.clear();
        }
        buffer.putDouble(value);
        cells++;
    }

    @Override
    public void text(String value) throws IOException {
        double number = PlainNumbers.parse(value, '.');
        boolean whole = value.chars().allMatch(Character::isDigit);
        // An id such as 007, or one of 19 digits, would come back as another.
        if (Double.isNaN(number)
                ? !value.isEmpty()
                : whole && !Long.toString((long) number).equals(value)) {
            throw refuse(value);
        }
        decimal(number);
    }

    @Override
    public void finish() throws IOException {
        out.write(NpyHeader.encode("<f8", cells / header.size(), header.size()));
        if (spool != null) {
            try (InputStream rows = Channels.newInputStream(spool.position(0))) {
                rows.transferTo(out);
            }
        }
        out.write(buffer.array(), 0, buffer.position());
        out.flush();
    }

    private FormatException refuse(String value) {
        return new FormatException(
                "column " + MessageText.clip(header.get((int) (cells % header.size()))) + " of the results",
                "an array of doubles cannot hold " + MessageText.quote(value) + "; write CSV or JSON instead");
    }
}
