package dev.kith.io.internal.columnar;

import dev.kith.io.internal.source.BadCellException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.StringJoiner;

/** Walks the rows of one column. The cell of a row is a range of the values in the current batch. */
public abstract class CellReader implements Closeable {
    private static final double SECONDS_A_DAY = 86_400;

    private final boolean list;
    protected int from;
    protected int to;

    protected CellReader(boolean list) {
        this.list = list;
    }

    /** Goes to the next row, and sets its range. */
    public abstract void next() throws IOException;

    protected abstract boolean isNull(int value);

    protected abstract double number(int value);

    /** A value as pandas would print it. */
    protected abstract String text(int value);

    /** A date as a number: the days since 1970. */
    public static double days(Instant instant) {
        return (instant.getEpochSecond() + instant.getNano() / 1e9) / SECONDS_A_DAY;
    }

    public static String text(Instant instant) {
        return instant.toString().replace("T00:00:00Z", "");
    }

    /** The values in the cell, of which a missing list has none. */
    public int length() {
        return to - from;
    }

    /** The values that the file holds for the cell, which for a sparse vector are fewer. */
    int stored() {
        return length();
    }

    /** Fills {@code into} with the cell's numbers. */
    public void numbers(double[] into) {
        if (length() == 0) {
            Arrays.fill(into, Double.NaN);
        } else if (length() != into.length) {
            throw BadCellException.wrongLength(length(), into.length);
        }
        for (int i = from; i < to; i++) {
            into[i - from] = isNull(i) ? Double.NaN : number(i);
        }
    }

    public String text() {
        StringJoiner text = list ? new StringJoiner(", ", "[", "]").setEmptyValue("") : new StringJoiner("");
        for (int i = from; i < to; i++) {
            text.add(isNull(i) ? (list ? "null" : "") : text(i));
        }
        return text.toString();
    }

    @Override
    public void close() throws IOException {}
}
