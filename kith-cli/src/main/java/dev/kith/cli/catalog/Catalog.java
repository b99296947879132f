package dev.kith.cli.catalog;

import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.io.Layout;
import java.util.Optional;

/** The ids and columns of the rows that are searched. */
public interface Catalog {
    /** The catalog of a data file. */
    static Catalog of(Features features) {
        return new Catalog() {
            @Override
            public Layout layout() {
                return features.layout();
            }

            @Override
            public RowCells ids() {
                return features.id()
                        .<RowCells>map(id -> row -> id.text((int) row))
                        .orElse(RowCells.IDS);
            }

            @Override
            public RowCells column(String name) {
                Column column = features.table().column(name);
                return features.id().equals(Optional.of(column)) ? ids() : RowCells.of(column);
            }
        };
    }

    /** What a file of queries or of new rows must hold. */
    Layout layout();

    /** The ids that the user knows the rows by. */
    RowCells ids();

    /** The column of a name, whatever its letter case. An unknown name is refused. */
    RowCells column(String name);
}
