package dev.kith.io.internal.source;

import dev.kith.io.note.Remedy;
import org.jspecify.annotations.Nullable;

/** A cell that cannot be read. Whoever knows its place turns this into a {@link FormatException}. */
public final class BadCellException extends RuntimeException {
    private final String problem;
    private final @Nullable Remedy remedy;

    public BadCellException(String problem) {
        this(problem, null);
    }

    public BadCellException(String problem, @Nullable Remedy remedy) {
        super(problem, null, false, false);
        this.problem = problem;
        this.remedy = remedy;
    }

    public static BadCellException notA(String wanted, String text) {
        return new BadCellException(MessageText.quote(text) + " is not a " + wanted, Remedy.CORRECT_CELL);
    }

    public static BadCellException wrongLength(int found, int expected) {
        return new BadCellException(
                "the vector has " + MessageText.count(found, "number") + ", but others have " + expected);
    }

    /** A whole number as a double, which must hold it exactly. */
    public static double exactly(long value, boolean unsigned) {
        double number = (double) value;
        if ((long) number != value || value == Long.MAX_VALUE || (unsigned && value < 0)) {
            throw new BadCellException((unsigned ? Long.toUnsignedString(value) : Long.toString(value))
                    + " is too large to hold exactly; convert it to floating point if rounding is fine");
        }
        return number;
    }

    public FormatException at(String place) {
        return new FormatException(place, problem, remedy);
    }

    public FormatException at(String row, String column) {
        return at(row + ", column " + MessageText.clip(column));
    }
}
