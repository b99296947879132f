package dev.kith.cli.diagnose;

import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.TextTable;
import dev.kith.io.RowWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A small table whose first column names its rows. People see its first rows, rounded; programs get all of it. */
final class Grid {
    /** The columns in which programs get every grid, a cell to a row. */
    static final List<String> LONG_HEADER = List.of("table", "item", "measure", "value");

    private static final int SHOWN = 15;

    private final String key;
    private final List<String> header;
    private final List<List<Cell>> rows = new ArrayList<>();
    private int shown = SHOWN;

    /** A value, and how it reads. */
    record Cell(Object value, String text) {
        static Cell of(Object value) {
            return switch (value) {
                case Cell cell -> cell;
                case Integer count -> new Cell(count, Numbers.grouped(count));
                case Double number -> new Cell(number, Numbers.rounded(number, 4));
                case BigDecimal huge ->
                    new Cell(
                            huge,
                            huge.precision() - huge.scale() <= 12
                                    ? Numbers.grouped(huge.longValue())
                                    : huge.round(new MathContext(3))
                                            .stripTrailingZeros()
                                            .toString()
                                            .toLowerCase(Locale.ROOT));
                default -> new Cell(value, value.toString());
            };
        }

        /** With fixed decimals, unless they would hide the number or drown it. */
        static Cell fixed(double value, int decimals) {
            boolean fits = value == 0 || (Math.abs(value) >= Math.pow(10, -decimals) && Math.abs(value) < 1e12);
            return fits ? new Cell(value, String.format(Locale.ROOT, "%." + decimals + "f", value)) : of(value);
        }

        /** A score, with four decimals whatever its size. */
        static Cell score(double value) {
            return new Cell(value, String.format(Locale.ROOT, "%.4f", value));
        }

        static Cell share(double value) {
            return new Cell(value, String.format(Locale.ROOT, "%.1f%%", 100 * value));
        }
    }

    Grid(String key, String... header) {
        this.key = key;
        this.header = List.of(header);
    }

    Grid row(Object... cells) {
        rows.add(Stream.of(cells).map(Cell::of).toList());
        return this;
    }

    /** Shows people every row. */
    Grid whole() {
        shown = Integer.MAX_VALUE;
        return this;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    List<String> header() {
        return header;
    }

    List<List<String>> shown() {
        return rows.stream()
                .limit(shown)
                .map(row -> row.stream().map(Cell::text).toList())
                .toList();
    }

    void show(TextTable table) {
        for (List<Cell> row : rows.subList(0, Math.min(shown, rows.size()))) {
            row.forEach(cell -> {
                if (cell.value() instanceof Number) {
                    table.numeral(cell.text());
                } else {
                    table.text(cell.text());
                }
            });
            table.endRow();
        }
    }

    /** What to say about the rows that are not shown, if there are any. */
    List<String> rest() {
        return rows.size() <= shown
                ? List.of()
                : List.of("And " + Numbers.grouped(rows.size() - shown) + " more, which --format csv lists.");
    }

    void write(RowWriter writer) {
        for (List<Cell> row : rows) {
            for (int column = 1; column < header.size(); column++) {
                writer.text(key).text(row.getFirst().value().toString()).text(header.get(column));
                switch (row.get(column).value()) {
                    case Integer count -> writer.number((long) count);
                    case Double number -> writer.number(number);
                    case Object other -> writer.text(other.toString());
                }
                writer.endRow();
            }
        }
    }
}
