package dev.kith.io.internal.source;

/**
 * A column as its file describes it.
 *
 * @param name the header, which is empty if there is none
 * @param width the numbers in each cell
 * @param empty whether every cell is missing
 * @param rowNames whether the format says that this column names the rows
 * @param codes whether its numbers are written as codes are, such as 01075, or 2, 3 and 5+
 * @param missing the spellings of a missing cell
 */
public record ColumnInfo(
        String name, CellKind kind, int width, boolean empty, boolean rowNames, boolean codes, MissingValues missing) {
    public ColumnInfo(String name, CellKind kind, int width) {
        this(name, kind, width, false, false, false, MissingValues.USUAL);
    }

    /** The header, or else the column's number from 1. */
    public String label(int position) {
        return name.isEmpty() ? Integer.toString(position + 1) : name;
    }

    public ColumnInfo asRowNames() {
        return new ColumnInfo(name, kind, width, empty, true, codes, missing);
    }

    /** The same column, of the kind that its file declares. */
    public ColumnInfo declared(CellKind declared) {
        return new ColumnInfo(name, declared, 1, empty, rowNames, false, missing);
    }
}
