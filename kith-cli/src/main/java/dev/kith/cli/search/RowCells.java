package dev.kith.cli.search;

import dev.kith.io.Column;
import dev.kith.io.RowWriter;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One column's cells, by the ids that the index gives its rows.
 *
 * @param texts each cell as it was typed
 * @param values what each means to a filter, or null where it is missing
 */
record RowCells(LongFunction<String> texts, LongFunction<@Nullable Object> values, Kind kind) {
    /** The ids themselves, for rows that have no text ids. */
    static final RowCells IDS = new RowCells(Long::toString, id -> id, Kind.ID);

    /** How cells are written into the results. */
    enum Kind {
        ID,
        NUMBER,
        TEXT
    }

    /** The cells of a file whose row numbers are the ids. They are typed only if a filter asks. */
    static RowCells of(Column column) {
        TypedColumn typed = new TypedColumn(column);
        return new RowCells(
                id -> column.text((int) id),
                id -> typed.cell((int) id).value(),
                TypedColumn.isNumeric(column) ? Kind.NUMBER : Kind.TEXT);
    }

    /** Text ids. A filter sees them as text too, so that {@code 007} is not 7. */
    static RowCells ofKeys(LongFunction<String> keys) {
        return new RowCells(keys, keys::apply, Kind.TEXT);
    }

    void write(long id, RowWriter out) {
        var _ = switch (kind) {
            case ID -> out.number(id);
            case NUMBER -> out.numeral(texts.apply(id));
            case TEXT -> out.text(texts.apply(id));
        };
    }
}
