package dev.kith.io.source;

import dev.kith.io.DataException;

/** A cell that cannot be read. Whoever knows its place turns this into a {@link dev.kith.io.DataException}. */
public final class BadCell extends RuntimeException {
    private final String problem;

    public BadCell(String problem) {
        super(problem, null, false, false);
        this.problem = problem;
    }

    public static BadCell notA(String wanted, String text) {
        return new BadCell(Messages.quote(text) + " is not a " + wanted + "; correct it, or --ignore the column");
    }

    public static BadCell wrongLength(int found, int expected) {
        return new BadCell("the vector has " + Messages.count(found, "number") + ", but others have " + expected);
    }

    /** A whole number as a double, which must hold it exactly. */
    public static double exactly(long value, boolean unsigned) {
        double number = (double) value;
        if ((long) number != value || value == Long.MAX_VALUE || (unsigned && value < 0)) {
            throw new BadCell((unsigned ? Long.toUnsignedString(value) : Long.toString(value))
                    + " is too large to hold exactly; convert it to floating point if rounding is fine");
        }
        return number;
    }

    public DataException at(String place) {
        return new DataException(place, problem);
    }

    public DataException at(String row, String column) {
        return at(row + ", column " + Messages.clip(column));
    }
}
