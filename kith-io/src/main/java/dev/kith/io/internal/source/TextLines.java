package dev.kith.io.internal.source;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads UTF-8 text line by line, and refuses a line past the limit. */
public final class TextLines {
    private static final int FIRST_BUFFER_BYTES = 1 << 16;

    private final FileContent content;
    private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
    private long offset;
    private int limit;
    private int start;
    private int end;
    private int next;
    private long number;

    public TextLines(FileContent content) {
        this.content = content;
        this.offset = Encodings.markLength(content);
    }

    /** Goes to the next line, if there is one. */
    public boolean next() {
        while (true) {
            int at = next;
            while (at < limit && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            // The byte after a line end tells a carriage return from a pair.
            if (at + 1 < limit || offset + limit == content.size()) {
                start = next;
                end = at;
                next = Math.min(
                        limit, at + 1 < limit && buffer[at] == '\r' && buffer[at + 1] == '\n' ? at + 2 : at + 1);
                number++;
                return start < limit;
            }
            refill();
        }
    }

    public String text() {
        return new String(buffer, start, end - start, StandardCharsets.UTF_8);
    }

    public byte[] bytes() {
        return Arrays.copyOfRange(buffer, start, end);
    }

    /** The number of the line, from 1. */
    public long number() {
        return number;
    }

    public String place() {
        return content.name() + ", line " + number;
    }

    private void refill() {
        if (next == 0 && limit == buffer.length) {
            if (limit >= ReadLimits.ROW_BYTES) {
                throw ReadLimits.tooLong(content.name() + ", line " + (number + 1));
            }
            buffer = new byte[2 * limit];
        }
        offset += next;
        next = 0;
        limit = content.read(offset, buffer, buffer.length);
    }
}
