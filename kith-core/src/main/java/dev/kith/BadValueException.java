package dev.kith;

/** A coordinate that cannot be searched, such as NaN or a latitude beyond 90. */
public final class BadValueException extends IllegalArgumentException {
    private final int row;
    private final int column;
    private final String problem;

    /** Refuses a value of the row that the message calls {@code subject}, such as "row 7". */
    public BadValueException(String subject, int row, int column, String problem) {
        super(subject + ", column " + column + ": " + problem);
        this.row = row;
        this.column = column;
        this.problem = problem;
    }

    /** The row of the value, from 0. It is 0 for a single point. */
    public int row() {
        return row;
    }

    /** The column of the value, from 0. */
    public int column() {
        return column;
    }

    /** What is wrong, without the place. */
    public String problem() {
        return problem;
    }
}
