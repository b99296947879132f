package dev.kith.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.TextTable;
import dev.kith.io.RowWriter;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A small table of results. People see its first rows, rounded; programs get all of it. */
public final class ResultTable {
    /** The columns in which programs get every grid, a cell to a row. */
    public static final List<String> LONG_HEADER = List.of("table", "item", "measure", "value");

    private static final int SHOWN = 15;

    private final String key;
    private final List<String> header;
    private final List<List<Cell>> rows = new ArrayList<>();
    private int shown = SHOWN;

    /** A value, and how it reads. */
    public record Cell(Object value, String text) {
        public static Cell of(Object value) {
            return switch (value) {
                case Cell cell -> cell;
                case Integer count -> new Cell(count, Numbers.grouped(count));
                case Double number when number.isNaN() -> new Cell(number, "");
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

        private void write(RowWriter writer) {
            switch (value) {
                case Integer count -> writer.number((long) count);
                case Double number -> writer.number(number);
                default -> writer.text(value.toString());
            }
        }

        /** With fixed decimals, unless they would hide the number or drown it. */
        public static Cell fixed(double value, int decimals) {
            boolean fits = value == 0 || (Math.abs(value) >= Math.pow(10, -decimals) && Math.abs(value) < 1e12);
            return fits ? new Cell(value, String.format(Locale.ROOT, "%." + decimals + "f", value)) : of(value);
        }

        /** A score, with four decimals whatever its size. */
        public static Cell score(double value) {
            return new Cell(value, String.format(Locale.ROOT, "%.4f", value));
        }

        public static Cell share(double value) {
            return new Cell(value, String.format(Locale.ROOT, "%.1f%%", 100 * value));
        }
    }

    /** An empty table, which {@link #writeLong} calls by its key. */
    public ResultTable(String key, String... header) {
        this.key = key;
        this.header = List.of(header);
    }

    public ResultTable row(Object... cells) {
        rows.add(Stream.of(cells).map(Cell::of).toList());
        return this;
    }

    /** Shows people every row. */
    public ResultTable whole() {
        shown = Integer.MAX_VALUE;
        return this;
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    public List<String> header() {
        return header;
    }

    public List<List<String>> shown() {
        return rows.stream()
                .limit(shown)
                .map(row -> row.stream().map(Cell::text).toList())
                .toList();
    }

    /** Writes the rows that people see, rounded. */
    public void show(RowWriter table) {
        for (List<Cell> row : rows.subList(0, Math.min(shown, rows.size()))) {
            for (Cell cell : row) {
                var _ = cell.value() instanceof Number ? table.numeral(cell.text()) : table.text(cell.text());
            }
            table.endRow();
        }
    }

    /** The aligned lines that people see. */
    public List<String> lines() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TextTable table = new TextTable(bytes, header);
        show(table);
        table.finish();
        return bytes.toString(UTF_8).lines().toList();
    }

    /** Writes every row in full precision. */
    public void write(RowWriter writer) {
        for (List<Cell> row : rows) {
            row.forEach(cell -> cell.write(writer));
            writer.endRow();
        }
    }

    /** What to say about the rows that are not shown, if there are any. */
    public List<String> rest() {
        return rows.size() <= shown
                ? List.of()
                : List.of("And " + Numbers.grouped(rows.size() - shown) + " more, which --format csv lists.");
    }

    /** Writes every cell as a row under {@link #LONG_HEADER}. */
    public void writeLong(RowWriter writer) {
        for (List<Cell> row : rows) {
            for (int column = 1; column < header.size(); column++) {
                writer.text(key).text(row.getFirst().value().toString()).text(header.get(column));
                row.get(column).write(writer);
                writer.endRow();
            }
        }
    }
}
