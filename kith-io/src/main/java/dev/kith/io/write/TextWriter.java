package dev.kith.io.write;

import dev.kith.io.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** What CSV and JSON share: a buffer of text, and the count of a row's cells. */
abstract class TextWriter implements RowWriter {
    private static final int BUFFER_CHARACTERS = 1 << 16;

    final StringBuilder buffer = new StringBuilder();
    final int width;
    private final OutputStream out;
    private int column;

    TextWriter(OutputStream out, int width) {
        this.out = out;
        this.width = width;
    }

    /** Writes what comes before a cell of this column. */
    abstract void startCell(int column);

    /** Writes what ends a row. */
    abstract void closeRow();

    /** The buffer, ready for the next cell's value. */
    final StringBuilder nextCell() {
        if (column == width) {
            throw new IllegalStateException("a row has more cells than the header's " + width);
        }
        startCell(column++);
        return buffer;
    }

    @Override
    public final RowWriter number(long value) {
        nextCell().append(value);
        return this;
    }

    @Override
    public final void endRow() {
        if (column != width) {
            throw new IllegalStateException("a row has " + column + " cells, but the header has " + width);
        }
        closeRow();
        column = 0;
        if (buffer.length() >= BUFFER_CHARACTERS) {
            flush();
        }
    }

    final void flush() {
        try {
            out.write(buffer.toString().getBytes(StandardCharsets.UTF_8));
            out.flush();
            buffer.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
