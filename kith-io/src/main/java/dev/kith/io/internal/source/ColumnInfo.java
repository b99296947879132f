package dev.kith.io.internal.source;

/**
 * A column as its file describes it.
 *
 * @param name the header, which is empty if there is none
 * @param width the numbers in each cell
 * @param empty whether every cell is missing
 * @param rowNames whether the format says that this column names the rows
 */
public record ColumnInfo(String name, CellKind kind, int width, boolean empty, boolean rowNames) {
    public ColumnInfo(String name, CellKind kind, int width) {
        this(name, kind, width, false, false);
    }

    /** The header, or else the column's number from 1. */
    public String label(int position) {
        return name.isEmpty() ? Integer.toString(position + 1) : name;
    }

    public ColumnInfo asRowNames() {
        return new ColumnInfo(name, kind, width, empty, true);
    }
}
