package dev.kith.io.internal.write;

import dev.kith.internal.exec.InOrder;
import dev.kith.internal.exec.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.ObjIntConsumer;

/** Writes cells as text. The items of a long result are formatted in parts on several threads, and written in order. */
public final class TextSink implements CellSink {
    /** The text that is held before it is written, and the usual length of a part. */
    private static final int BUFFER_CHARACTERS = 1 << 15;

    private static final int PARTS_PER_THREAD = 16;

    /** A part whose items turn out far longer than usual stops here, and leaves the rest for its turn. */
    private static final int MAX_PART_BYTES = 4 * BUFFER_CHARACTERS;

    private final OutputStream out;
    private final TextFormat format;
    private final int width;
    private final Workers workers;
    private final StringBuilder text = new StringBuilder();
    private long flushes;
    private int column;
    private boolean hasRows;

    public TextSink(OutputStream out, TextFormat format, int width, int threads) {
        this(out, format, width, Workers.ONE.withThreads(threads), false);
        text.append(format.opening());
    }

    private TextSink(OutputStream out, TextFormat format, int width, Workers workers, boolean hasRows) {
        this.out = out;
        this.format = format;
        this.width = width;
        this.workers = workers;
        this.hasRows = hasRows;
    }

    @Override
    public void whole(long value) throws IOException {
        startCell().append(value);
        endCell();
    }

    @Override
    public void decimal(double value) throws IOException {
        if (Double.isNaN(value)) {
            format.missing(startCell());
        } else {
            format.decimal(startCell(), value);
        }
        endCell();
    }

    @Override
    public void text(String value) throws IOException {
        format.text(startCell(), value);
        endCell();
    }

    @Override
    public void numeral(String typed) throws IOException {
        format.numeral(startCell(), typed);
        endCell();
    }

    @Override
    public boolean hasNulls() {
        return format.hasNulls();
    }

    @Override
    public void items(int count, ObjIntConsumer<CellSink> source) {
        for (int next = 0; next < count; ) {
            // The items that fill the buffer once tell how many make a part. A short result needs no threads.
            int start = next;
            for (long before = flushes; next < count && (flushes == before || workers.threads() == 1); ) {
                source.accept(this, next++);
            }
            int partSize = next - start;
            int first = next;
            int size = (int) Math.min(count - first, (long) partSize * workers.threads() * PARTS_PER_THREAD);
            InOrder writes = new InOrder();
            workers.run(
                    "writing",
                    size,
                    partSize,
                    () -> (from, to) -> writes.submit(from / partSize, formatPart(first + from, first + to, source)));
            next += size;
        }
    }

    @Override
    public void finish() throws IOException {
        text.append(format.closing(hasRows));
        flush();
        out.flush();
    }

    /** Formats some items, and returns what writes them. */
    private Runnable formatPart(int from, int to, ObjIntConsumer<CellSink> source) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TextSink part = new TextSink(bytes, format, width, Workers.ONE, true);
        int next = from;
        while (next < to && bytes.size() < MAX_PART_BYTES) {
            source.accept(part, next++);
        }
        try {
            part.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int formatted = next;
        return () -> {
            try {
                flush();
                bytes.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            for (int item = formatted; item < to; item++) {
                source.accept(this, item);
            }
        };
    }

    private StringBuilder startCell() {
        format.startCell(text, column, !hasRows);
        return text;
    }

    private void endCell() throws IOException {
        if (++column == width) {
            format.endRow(text);
            column = 0;
            hasRows = true;
            if (text.length() >= BUFFER_CHARACTERS) {
                flush();
            }
        }
    }

    private void flush() throws IOException {
        if (!text.isEmpty()) {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
            text.setLength(0);
            flushes++;
        }
    }
}
