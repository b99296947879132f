package dev.kith.io.note;

/** What settles a fault in a file, or overrides a guess. A program with options of its own can name the one to use. */
public enum Remedy {
    /** Correct a cell, or leave its column out. */
    CORRECT_CELL("correct it, or ignore the column"),
    /** Convert a cell to its column's unit, or leave the column out. */
    CONVERT_UNIT("convert it, or ignore the column"),
    /** Correct a cell, or set the decimal mark. */
    CORRECT_MARK("correct it, or set the decimal mark"),
    /** Set the decimal mark. */
    DECIMAL("settle it by setting the decimal mark"),
    /** Set the decimal mark or the separator. */
    DECIMAL_OR_SEPARATOR("settle it by setting the decimal mark or the separator"),
    /** Say whether the day or the month comes first. */
    DATE_ORDER("settle it by setting the order of day and month"),
    /** Set the encoding. */
    ENCODING("if it is text, name its encoding"),
    /** Say whether there is a header. */
    HEADER("say whether the first row is a header"),
    /** Name the array or the sheet. */
    ARRAY("choose one by its name"),
    /** Say whether the keys of a JSON object are rows or columns. */
    ORIENT("say whether the keys are rows or columns"),
    /** Read bytes or hashes as packed bits. */
    BITS("if they are hashes or packed bits, read them as bits"),
    /** Name the features. */
    COLUMNS("choose the features by name"),
    /** Name the latitude and the longitude as the features. */
    COORDINATES("name the two as the features");

    private final String advice;

    Remedy(String advice) {
        this.advice = advice;
    }

    /** The remedy as the last clause of a message. */
    public String advice() {
        return advice;
    }
}
