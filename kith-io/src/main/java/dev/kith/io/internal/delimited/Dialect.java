package dev.kith.io.internal.delimited;

/**
 * How lines split into cells.
 *
 * @param separator the byte between cells, where a space stands for any run of spaces and tabs
 * @param words whether each line is a word and its vector, so that quotes and "#" are words like any other
 */
record Dialect(byte separator, boolean words) {
    static final Dialect WORD_VECTORS = new Dialect((byte) ' ', true);

    boolean spaces() {
        return separator == ' ';
    }
}
