package dev.kith.io.internal.source;

import dev.kith.Vectors;
import dev.kith.io.note.ReadNote;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The cells of one file, in one format. */
public abstract class TableSource {
    private final String name;
    private final List<ReadNote> notes = new ArrayList<>();

    protected TableSource(String name) {
        this.name = name;
    }

    /** Adds to the notes, and returns this. */
    public final TableSource note(ReadNote.Topic topic, String text) {
        notes.add(new ReadNote(topic, text));
        return this;
    }

    /** What messages call the file. */
    public final String name() {
        return name;
    }

    public abstract int size();

    /** The columns, of which there is at least one. */
    public abstract List<ColumnInfo> fields();

    /** Whether the file names its columns. */
    public abstract boolean named();

    /** The listed columns of the first {@code rows} rows, side by side, with NaN for what is missing. */
    public abstract Vectors numbers(int[] columns, int rows);

    /** Gives a column's cell in any row as text. */
    public abstract IntFunction<String> texts(int column);

    /** Whether the file marks a cell as text, by its type or by quotes, so that "NA" is a value. */
    public boolean isString(int column, int row) {
        return true;
    }

    /** Says that a column's text will be asked for, so that a pass over the file for another purpose can collect it. */
    public void expectTexts(int column) {}

    /** The file and the line or row. */
    public String place(int row) {
        return name() + ", row " + row;
    }

    /** Whether a column's rows come as sparse vectors, when it is asked for alone. */
    public boolean isSparse(int column) {
        return false;
    }

    /** These rows as queries for a vector column of some name and width, if the format does not fix their own width. */
    public Optional<TableSource> widenedTo(String column, int width) {
        return Optional.empty();
    }

    /** Another array of the same file. */
    public Optional<TableSource> sibling(String array) {
        return Optional.empty();
    }

    /** Whether this is a 1-D array, which may be a column or a single point. */
    public boolean isFlatArray() {
        return false;
    }

    /** What the reader guessed or left out. Whoever opens the file may add to it. */
    public final List<ReadNote> notes() {
        return notes;
    }

    /** The separator of delimited text. */
    public Optional<Character> separator() {
        return Optional.empty();
    }

    /** Whether the first row, which was taken as data, is also what pandas writes over a column with no name. */
    public boolean mayHaveHeader() {
        return false;
    }
}
