package dev.kith.cli.catalog;

import dev.kith.io.Column;
import dev.kith.io.RowWriter;

/** One column's cells, by the ids that the index gives its rows. */
public interface RowCells {
    /** The ids themselves, for rows that have no text ids. */
    RowCells IDS = new RowCells() {
        @Override
        public String text(long id) {
            return Long.toString(id);
        }

        @Override
        public void write(long id, RowWriter out) {
            out.number(id);
        }
    };

    /** The cells of a file whose row numbers are the ids. */
    static RowCells of(Column column) {
        return new RowCells() {
            @Override
            public String text(long id) {
                return column.text((int) id);
            }

            @Override
            public boolean isNumeric() {
                return column.kind() == Column.Kind.NUMBER;
            }
        };
    }

    /** A cell as it was typed. */
    String text(long id);

    /** Whether the column holds quantities, so that 7 and 7.0 are one value. A column of ids never does. */
    default boolean isNumeric() {
        return false;
    }

    /** Writes a cell into the results. */
    default void write(long id, RowWriter out) {
        if (isNumeric()) {
            out.numeral(text(id));
        } else {
            out.text(text(id));
        }
    }
}
