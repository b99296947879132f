package dev.kith.io.internal.delimited;

/**
 * How lines split into cells.
 *
 * @param separator the byte between cells, where a space stands for any run of spaces and tabs
 * @param syntax what quotes and "#" mean
 * @param emptyRows whether a line of bare separators is a row
 */
record Dialect(byte separator, Syntax syntax, boolean emptyRows) {
    static final Dialect WORD_VECTORS = new Dialect((byte) ' ', Syntax.WORDS, false);

    enum Syntax {
        /** Cells may be quoted, as in RFC 4180. */
        QUOTED,
        /** The same, in text that Kith converted from a typed format: a bare number has a decimal point. */
        CONVERTED,
        /** A quote is a character like any other, as in PostgreSQL's text format. */
        UNQUOTED,
        /** Each line is a word and its vector, so quotes and "#" are words. */
        WORDS
    }

    boolean spaces() {
        return separator == ' ';
    }

    boolean words() {
        return syntax == Syntax.WORDS;
    }

    boolean quotes() {
        return syntax == Syntax.QUOTED || syntax == Syntax.CONVERTED;
    }

    /** Tab-separated files come with and without quoting, so a stray quote there is no fault. */
    boolean mayBeUnquoted() {
        return separator == '\t' && syntax == Syntax.QUOTED;
    }

    Dialect with(Syntax other) {
        return new Dialect(separator, other, emptyRows);
    }

    Dialect withEmptyRows(boolean keep) {
        return new Dialect(separator, syntax, keep);
    }
}
