package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.FormulaEscapes;
import dev.kith.io.internal.cell.SwarBytes;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ReadLimits;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Splits a window of a file into records and cells, as RFC 4180 does, without copying. Padding is left out. */
final class RecordTokenizer {
    private static final byte QUOTE = '"';

    private final FileContent content;
    private final Dialect dialect;
    private final byte separator;

    /** The window, and after it a line feed that ends every search. */
    byte[] bytes = new byte[1];

    private long offset;
    private int limit;
    private int position;
    private long nextLine;
    private long line;
    private int count;
    private int[] starts = new int[16];
    private int[] ends = new int[16];

    RecordTokenizer(FileContent content, Dialect dialect) {
        this.content = content;
        this.dialect = dialect;
        this.separator = dialect.separator();
    }

    /** Moves the window to a record that starts on line {@code firstLine}. */
    void load(long from, int length, long firstLine) {
        int wanted = (int) Math.min(length, content.size() - from);
        if (bytes.length <= wanted + SwarBytes.SLACK) {
            bytes = new byte[wanted + 1 + SwarBytes.SLACK];
        }
        offset = from;
        limit = content.read(from, bytes, wanted);
        bytes[limit] = '\n';
        position = 0;
        nextLine = firstLine;
    }

    /** Splits the next record, unless the window ends before it does. */
    boolean next() {
        if (position >= limit) {
            return false;
        }
        line = nextLine;
        count = 0;
        int at = position;
        while (true) {
            at = cell(skipPadding(at));
            if (at < 0) {
                nextLine = line;
                return false;
            }
            if (isLineEnd(bytes[at])) {
                if (nextLine > line && dialect.mayBeUnquoted()) {
                    refuseSwallowedRows(at);
                }
                return endRecord(at);
            }
            at++;
        }
    }

    /** Refuses a record of several lines that each have a row's separators: two stray quotes have joined them. */
    private void refuseSwallowedRows(int end) {
        String record = new String(bytes, position, end - position, StandardCharsets.ISO_8859_1);
        if (count > 1
                && record.lines()
                        .allMatch(
                                text -> text.chars().filter(c -> c == separator).count() == count - 1)) {
            throw new QuoteException(place(), "a quote opens here and takes in whole rows");
        }
    }

    /** Passes the next record if it is plainly a row: one line, with no quote, that starts with a cell. */
    boolean skipPlainRow() {
        byte first = bytes[position];
        if (first <= '#' || first == separator) {
            return false;
        }
        int at = SwarBytes.find(bytes, position, QUOTE, QUOTE);
        line = nextLine;
        return bytes[at] != '"' && endRecord(at);
    }

    /** Passes the next line end, whether or not it is in quotes. */
    boolean skipLine() {
        return endRecord(SwarBytes.find(bytes, position, (byte) '\n', (byte) '\n'));
    }

    private boolean endRecord(int at) {
        boolean pair = bytes[at] == '\r' && bytes[at + 1] == '\n';
        if (at + (pair ? 1 : 0) >= limit && !reachesEndOfFile()) {
            nextLine = line;
            return false;
        }
        position = Math.min(limit, at + (pair ? 2 : 1));
        nextLine++;
        return true;
    }

    /** Notes the cell that starts at {@code from}. Returns where it stops, or -1 if that is past the window. */
    private int cell(int from) {
        if (bytes[from] == '"' && dialect.quotes()) {
            int stop = quotedCell(from);
            if (stop != from) {
                return stop;
            }
        }
        int stop = SwarBytes.find(bytes, from, separator, dialect.spaces() ? (byte) '\t' : separator);
        int end = stop;
        while (end > from && isPadding(bytes[end - 1])) {
            end--;
        }
        if (end > from || !dialect.spaces()) {
            add(from, end);
        }
        return stop;
    }

    /** As {@link #cell}, but returns {@code from} if the quote is only part of the text, as in: "Weird" Al. */
    private int quotedCell(int from) {
        int lines = 0;
        int at = from + 1;
        for (; at < limit && (bytes[at] != '"' || bytes[at + 1] == '"'); at += bytes[at] == '"' ? 2 : 1) {
            lines += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
        }
        if (at >= limit && !reachesEndOfFile() && at - from <= ReadLimits.CELL_BYTES) {
            return -1;
        }
        if (at >= limit) {
            throw unclosedQuote();
        }
        int stop = dialect.spaces() ? at + 1 : skipPadding(at + 1);
        if (!endsCell(bytes[stop])) {
            if (lines > 0) {
                throw unclosedQuote();
            }
            return from;
        }
        add(from + 1, at);
        nextLine += lines;
        return stop;
    }

    private FormatException unclosedQuote() {
        return new QuoteException(
                place() + ", column " + (count + 1),
                "a quote opens here and is not closed, so the file may have been cut");
    }

    private void add(int from, int to) {
        if (count == starts.length) {
            ReadLimits.checkColumns(place(), count + 1L);
            starts = Arrays.copyOf(starts, 2 * count);
            ends = Arrays.copyOf(ends, 2 * count);
        }
        if (to - from > ReadLimits.CELL_BYTES) {
            throw new FormatException(
                    place() + ", column " + (count + 1),
                    "the cell is longer than the limit of " + (ReadLimits.CELL_BYTES >> 20) + " MiB");
        }
        starts[count] = from;
        ends[count++] = to;
    }

    private int skipPadding(int from) {
        int at = from;
        while (isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    private boolean isPadding(byte character) {
        return character == ' ' || (character == '\t' && separator != '\t');
    }

    private boolean endsCell(byte character) {
        return character == separator || isLineEnd(character) || (character == '\t' && separator == ' ');
    }

    private static boolean isLineEnd(byte character) {
        return character == '\n' || character == '\r';
    }

    /** Makes one cell of the first {@code cells}, for a word that has spaces in it. */
    void joinFirst(int cells) {
        ends[0] = ends[cells - 1];
        count -= cells - 1;
        System.arraycopy(starts, cells, starts, 1, count - 1);
        System.arraycopy(ends, cells, ends, 1, count - 1);
    }

    int count() {
        return count;
    }

    int start(int cell) {
        return starts[cell];
    }

    int end(int cell) {
        return ends[cell];
    }

    boolean isQuoted(int cell) {
        return starts[cell] > 0 && bytes[starts[cell] - 1] == '"';
    }

    String text(int cell) {
        String text = new String(bytes, starts[cell], ends[cell] - starts[cell], StandardCharsets.UTF_8);
        return dialect.words() ? text : FormulaEscapes.unescape(isQuoted(cell) ? text.replace("\"\"", "\"") : text);
    }

    /** The cells up to the last that is not empty. */
    int filledCount() {
        int filled = count;
        while (filled > 0 && starts[filled - 1] == ends[filled - 1]) {
            filled--;
        }
        return filled;
    }

    boolean startsWithHash() {
        return count > 0 && bytes[starts[0]] == '#' && !isQuoted(0) && !dialect.words();
    }

    /** Whether the record is a row of a table so wide, and neither empty nor a comment. */
    boolean isRow(int width) {
        if (filledCount() == 0) {
            // A lone missing value is written as "".
            return count == width && (width == 1 ? isQuoted(0) : dialect.emptyRows());
        }
        if (!startsWithHash()) {
            return true;
        }
        boolean remark = bytes[starts[0] + 1] == ' ';
        return !dialect.spaces() && (width == 1 ? !remark : count == width || (count > 1 && !remark));
    }

    boolean reachesEndOfFile() {
        return offset + limit == content.size();
    }

    /** Where the next record starts in the file. */
    long nextOffset() {
        return offset + position;
    }

    long nextLine() {
        return nextLine;
    }

    long line() {
        return line;
    }

    String place() {
        return content.name() + ", line " + line;
    }

    /** The next window size to try when a record does not fit. */
    int widen(int length) {
        if (length >= ReadLimits.ROW_BYTES) {
            throw ReadLimits.tooLong(place());
        }
        return (int) Math.min(ReadLimits.ROW_BYTES, 4L * length);
    }
}
