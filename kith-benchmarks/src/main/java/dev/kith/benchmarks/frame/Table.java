package dev.kith.benchmarks.frame;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Markdown table. Fractional numbers keep three digits, and each column of ratios ends in its geometric mean. */
public final class Table {
    private static final MathContext DIGITS = new MathContext(3);

    private final String title;
    private final List<String> headers;
    private final List<List<?>> rows = new ArrayList<>();

    /** A cell that says how many times one figure is another. */
    public record Ratio(double value) {
        @Override
        public String toString() {
            return text(value) + "x";
        }
    }

    public Table(String title, String... headers) {
        this.title = title;
        this.headers = List.of(headers);
    }

    public static Ratio ratio(double figure, double base) {
        return new Ratio(figure / base);
    }

    /** A cell as the table shows it. NaN, for a figure that does not exist, is left blank. */
    public static String text(Object cell) {
        if (!(cell instanceof Number number)) {
            return cell.toString();
        }
        if (!Double.isFinite(number.doubleValue())) {
            return "";
        }
        NumberFormat format = NumberFormat.getInstance(Locale.US);
        format.setMaximumFractionDigits(Integer.MAX_VALUE);
        return format.format(cell instanceof Double value ? new BigDecimal(value, DIGITS) : number);
    }

    public void row(Object... cells) {
        if (cells.length != headers.size()) {
            throw new IllegalArgumentException(cells.length + " cells do not fit the columns " + headers);
        }
        rows.add(List.of(cells));
    }

    /** Writes the table to standard output, unless it has no rows. */
    public void print() {
        if (!rows.isEmpty()) {
            System.out.println(this);
        }
    }

    @Override
    public String toString() {
        List<List<?>> lines = new ArrayList<>(List.of(headers, Collections.nCopies(headers.size(), "---")));
        lines.addAll(rows);
        List<?> means = IntStream.range(1, headers.size()).mapToObj(this::mean).toList();
        if (rows.size() > 1 && means.stream().anyMatch(Ratio.class::isInstance)) {
            lines.add(Stream.concat(Stream.of("**geometric mean**"), means.stream())
                    .toList());
        }
        return lines.stream()
                .map(line -> line.stream().map(Table::text).collect(joining(" | ", "| ", " |\n")))
                .collect(joining("", "**" + title + "**\n\n", ""));
    }

    private Object mean(int column) {
        double logarithm = rows.stream()
                .map(row -> row.get(column))
                .filter(Ratio.class::isInstance)
                .mapToDouble(cell -> Math.log(((Ratio) cell).value))
                .average()
                .orElse(Double.NaN);
        return Double.isNaN(logarithm) ? "" : new Ratio(Math.exp(logarithm));
    }
}
