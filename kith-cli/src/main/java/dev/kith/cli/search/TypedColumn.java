package dev.kith.cli.search;

import dev.kith.Spelled;
import dev.kith.io.Column;
import dev.kith.io.DataException;
import java.time.Instant;
import java.util.AbstractList;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column's cells as attributes: numbers, instants, booleans or text, each with its spelling. Not thread-safe. */
final class TypedColumn {
    private static final double MILLIS_PER_DAY = 86_400_000;

    private final Column column;
    private @Nullable IntFunction<Spelled> cells;

    TypedColumn(Column column) {
        this.column = column;
    }

    /** Whether a column holds quantities. Codes such as 01075 are text. */
    static boolean isNumeric(Column column) {
        return column.kind() == Column.Kind.NUMBER && !column.holdsCodes();
    }

    Spelled cell(int row) {
        cells = cells == null ? reader() : cells;
        return cells.apply(row);
    }

    /** A cell in the type of another value, so that an added file does not change the type of an index's column. */
    Spelled cellLike(int row, @Nullable Object example) {
        Spelled own = cell(row);
        return switch (example) {
            case Number _ when !isNumeric(column) -> Spelled.ofNumber(own.text());
            case Boolean _ -> Spelled.ofBoolean(own.text());
            case String _ -> Spelled.ofText(own.text());
            case null, default -> own;
        };
    }

    private IntFunction<Spelled> reader() {
        try {
            if (isNumeric(column)) {
                double[] numbers = column.numbers();
                return row -> number(column.text(row), numbers[row]);
            }
            if (column.kind() == Column.Kind.DATE) {
                double[] days = column.numbers();
                return row -> new Spelled(
                        column.text(row),
                        Double.isNaN(days[row]) ? null : Instant.ofEpochMilli(Math.round(days[row] * MILLIS_PER_DAY)));
            }
        } catch (DataException _) {
            // A column that is no feature may have stray cells. Each is then read by itself, and a stray one stays
            // text.
            if (isNumeric(column)) {
                return row -> {
                    Spelled number = Spelled.ofNumber(column.text(row));
                    return number.value() != null || column.isMissing(row) ? number : Spelled.ofText(number.text());
                };
            }
        }
        Function<String, Spelled> reader = Spelled.reader(isNumeric(column), new AbstractList<>() {
            @Override
            public String get(int row) {
                return column.text(row);
            }

            @Override
            public int size() {
                return column.size();
            }
        });
        return row -> reader.apply(column.text(row));
    }

    /** The digits decide where they agree with the reader, since they keep a long or a float's decimal exact. */
    private static Spelled number(String text, double read) {
        Spelled plain = Spelled.ofNumber(text);
        return plain.value() instanceof Number number && number.floatValue() == (float) read
                ? plain
                : new Spelled(text, Double.isFinite(read) ? read : null);
    }
}
