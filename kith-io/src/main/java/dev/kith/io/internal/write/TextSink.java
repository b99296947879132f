package dev.kith.io.internal.write;

import dev.kith.Progress;
import dev.kith.internal.exec.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects a batch of cells, formats its chunks on several threads, and writes them in order. */
public final class TextSink implements CellSink {
    private static final int CHUNK_CELLS = 1 << 13;
    private static final int CHUNKS_PER_THREAD = 8;
    private static final int MAX_BATCH_CHARACTERS = 1 << 22;
    private static final int FIRST_CAPACITY = 256;

    private static final byte WHOLE = 0;
    private static final byte DECIMAL = 1;
    private static final byte TEXT = 2;
    private static final byte NUMERAL = 3;
    private static final byte MISSING = 4;

    private final OutputStream out;
    private final TextFormat format;
    private final int width;
    private final int threads;
    private final int batchCells;

    private byte[] types = new byte[FIRST_CAPACITY];
    /** A whole number, the bits of a double, or a place in {@link #texts}. */
    private long[] values = new long[FIRST_CAPACITY];

    private final List<String> texts = new ArrayList<>();
    private int cells;
    private long characters;
    private long cellsWritten;

    public TextSink(OutputStream out, TextFormat format, int width, int threads) {
        this.out = out;
        this.format = format;
        this.width = width;
        this.threads = threads;
        this.batchCells = threads == 1 ? CHUNK_CELLS : CHUNK_CELLS * CHUNKS_PER_THREAD * Math.min(threads, Long.SIZE);
    }

    @Override
    public void whole(long value) throws IOException {
        add(WHOLE, value);
    }

    @Override
    public void decimal(double value) throws IOException {
        add(Double.isNaN(value) ? MISSING : DECIMAL, Double.doubleToRawLongBits(value));
    }

    @Override
    public void text(String value) throws IOException {
        addText(TEXT, value);
    }

    @Override
    public void numeral(String typed) throws IOException {
        addText(NUMERAL, typed);
    }

    @Override
    public boolean hasNulls() {
        return format.hasNulls();
    }

    @Override
    public void finish() throws IOException {
        writeBatch();
        out.write(format.closing(cellsWritten > 0).getBytes(StandardCharsets.UTF_8));
        out.flush();
    }

    private void addText(byte type, String text) throws IOException {
        texts.add(text);
        characters += text.length();
        add(type, texts.size() - 1);
    }

    private void add(byte type, long value) throws IOException {
        if (cells == types.length) {
            types = Arrays.copyOf(types, 2 * cells);
            values = Arrays.copyOf(values, 2 * cells);
        }
        types[cells] = type;
        values[cells++] = value;
        if (cells == batchCells || characters > MAX_BATCH_CHARACTERS) {
            writeBatch();
        }
    }

    private void writeBatch() throws IOException {
        if (cellsWritten == 0) {
            out.write(format.opening().getBytes(StandardCharsets.UTF_8));
        }
        byte[][] chunks = new byte[Math.ceilDiv(cells, CHUNK_CELLS)][];
        if (chunks.length == 1) {
            chunks[0] = format(0);
        } else {
            new Workers(threads, Progress.NONE::report)
                    .run("writing", chunks.length, 1, () -> (chunk, _) -> chunks[chunk] = format(chunk));
        }
        for (byte[] chunk : chunks) {
            out.write(chunk);
        }
        cellsWritten += cells;
        cells = 0;
        characters = 0;
        texts.clear();
    }

    private byte[] format(int chunk) {
        int from = chunk * CHUNK_CELLS;
        int to = Math.min(cells, from + CHUNK_CELLS);
        StringBuilder text = new StringBuilder(Long.BYTES * (to - from));
        int column = (int) ((cellsWritten + from) % width);
        for (int cell = from; cell < to; cell++) {
            format.startCell(text, column, cellsWritten + cell < width);
            append(text, types[cell], values[cell]);
            if (++column == width) {
                format.endRow(text);
                column = 0;
            }
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private void append(StringBuilder text, byte type, long value) {
        switch (type) {
            case WHOLE -> text.append(value);
            case DECIMAL -> format.decimal(text, Double.longBitsToDouble(value));
            case TEXT -> format.text(text, texts.get((int) value));
            case NUMERAL -> format.numeral(text, texts.get((int) value));
            default -> format.missing(text);
        }
    }
}
