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
            public Cells ids() {
                return features.id().<Cells>map(id -> row -> id.text((int) row)).orElse(Cells.IDS);
            }

            @Override
            public Cells column(String name) {
                Column column = features.table().column(name);
                return features.id().equals(Optional.of(column)) ? ids() : Cells.of(column);
            }
        };
    }

    /** What a file of queries or of new rows must hold. */
    Layout layout();

    /** The ids that the user knows the rows by. */
    Cells ids();

    /** The column of a name, whatever its letter case. An unknown name is refused. */
    Cells column(String name);
}
