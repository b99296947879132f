package dev.kith.io.source;

import dev.kith.io.Column;

/**
 * A column as its file describes it.
 *
 * @param name the header, which is empty if there is none
 * @param width the numbers in each cell
 * @param empty whether every cell is missing
 * @param rowNames whether the format says that this column names the rows
 */
public record Field(String name, Column.Kind kind, int width, boolean empty, boolean rowNames) {
    public Field(String name, Column.Kind kind, int width) {
        this(name, kind, width, false, false);
    }

    /** The header, or else the column's number from 1. */
    public String label(int position) {
        return name.isEmpty() ? Integer.toString(position + 1) : name;
    }

    public Field asRowNames() {
        return new Field(name, kind, width, empty, true);
    }
}
