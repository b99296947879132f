package dev.kith.io.internal.source;

import dev.kith.Vectors;
import dev.kith.io.note.ReadNote;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The cells of one file, in one format. */
public interface TableSource {
    /** What messages call the file. */
    String name();

    int size();

    /** The columns, of which there is at least one. */
    List<ColumnInfo> fields();

    /** Whether the file names its columns. */
    boolean named();

    /** The listed columns of the first {@code rows} rows, side by side, with NaN for what is missing. */
    Vectors numbers(int[] columns, int rows);

    /** Gives a column's cell in any row as text. */
    IntFunction<String> texts(int column);

    /** Says that a column's text will be asked for, so that a pass over the file for another purpose can collect it. */
    default void expectTexts(int column) {}

    /** The file and the line or row. */
    default String place(int row) {
        return name() + ", row " + row;
    }

    /** Another array of the same file. */
    default Optional<TableSource> sibling(String array) {
        return Optional.empty();
    }

    /** Whether this is a 1-D array, which may be a column or a single point. */
    default boolean isFlatArray() {
        return false;
    }

    /** What the reader guessed or left out. */
    default List<ReadNote> notes() {
        return List.of();
    }

    /** The separator of delimited text. */
    default Optional<Character> separator() {
        return Optional.empty();
    }

    /** Whether the first row, which was taken as data, is also what pandas writes over a column with no name. */
    default boolean mayHaveHeader() {
        return false;
    }
}
