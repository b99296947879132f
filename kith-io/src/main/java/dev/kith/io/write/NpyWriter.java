package dev.kith.io.write;

import dev.kith.io.DataException;
import dev.kith.io.RowWriter;
import dev.kith.io.array.NpyHeader;
import dev.kith.io.cell.PlainNumbers;
import dev.kith.io.source.BadCell;
import dev.kith.io.source.Messages;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;

/** Writes rows as a 2-D array of doubles. They are held until the end, since the header has to count them. */
public final class NpyWriter implements RowWriter {
    private static final int CHUNK_BYTES = 1 << 16;

    private final OutputStream out;
    private final List<String> header;
    private final List<ByteBuffer> chunks = new ArrayList<>();
    private long cells;
    private int rows;

    public NpyWriter(OutputStream out, List<String> header) {
        this.out = out;
        this.header = List.copyOf(header);
    }

    @Override
    public RowWriter number(long value) {
        try {
            return number(BadCell.exactly(value, false));
        } catch (BadCell _) {
            throw refuse(Long.toString(value));
        }
    }

    @Override
    public RowWriter number(double value) {
        if (chunks.isEmpty() || !chunks.getLast().hasRemaining()) {
            chunks.add(ByteBuffer.allocate(CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN));
        }
        chunks.getLast().putDouble(value);
        cells++;
        return this;
    }

    @Override
    public RowWriter text(String value) {
        double number = PlainNumbers.parse(value, '.');
        boolean whole = value.chars().allMatch(Character::isDigit);
        // An id such as 007, or one of 19 digits, would come back as another.
        if (Double.isNaN(number)
                ? !value.isEmpty()
                : whole && !Long.toString((long) number).equals(value)) {
            throw refuse(value);
        }
        return number(number);
    }

    @Override
    public RowWriter missing() {
        return number(Double.NaN);
    }

    @Override
    public void endRow() {
        rows++;
        if (cells != (long) rows * header.size()) {
            throw new IllegalStateException("a row does not have the header's " + header.size() + " cells");
        }
    }

    @Override
    public void finish() {
        try {
            out.write(NpyHeader.encode("<f8", rows, header.size()));
            for (ByteBuffer chunk : chunks) {
                Channels.newChannel(out).write(chunk.flip());
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataException refuse(String value) {
        return new DataException(
                "column " + Messages.clip(header.get((int) (cells % header.size()))) + " of the results",
                "an array of doubles cannot hold " + Messages.quote(value) + "; write CSV or JSON instead");
    }
}
