package dev.kith.cli.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.io.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Rows for people: columns line up, and numbers are rounded and meet at the point. It holds one page at a time. */
public final class TextTable implements RowWriter {
    private static final int DIGITS = 6;
    private static final int PAGE = 1000;

    private final OutputStream out;
    private final List<String> header;
    private final List<Cell> cells = new ArrayList<>();
    private final boolean[] numeric;
    private final int[] widths;
    private final int[] fractions;
    private boolean started;

    /** The fraction counts the characters of a number from its point on, and is -1 for text. */
    private record Cell(String text, int fraction) {}

    /** A table that writes to a stream in UTF-8. */
    public TextTable(OutputStream out, List<String> header) {
        this.out = out;
        this.header = header.stream().map(Console::printable).toList();
        this.numeric = new boolean[header.size()];
        this.widths = this.header.stream().mapToInt(TextTable::width).toArray();
        this.fractions = new int[header.size()];
    }

    @Override
    public RowWriter number(long value) {
        return add(Long.toString(value), 0);
    }

    @Override
    public RowWriter number(double value) {
        if (Double.isNaN(value)) {
            return missing();
        }
        return numeral(Numbers.rounded(value, DIGITS));
    }

    @Override
    public RowWriter numeral(String typed) {
        String text = Console.printable(typed);
        return add(text, text.contains(".") ? text.length() - text.indexOf('.') : 0);
    }

    @Override
    public RowWriter text(String value) {
        return add(Console.printable(value), -1);
    }

    @Override
    public RowWriter missing() {
        return text("");
    }

    @Override
    public void endRow() {
        if (cells.size() >= PAGE * header.size()) {
            finish();
        }
    }

    @Override
    public void finish() {
        for (int i = 0; i < cells.size(); i++) {
            widths[i % widths.length] = Math.max(widths[i % widths.length], width(shown(i)));
        }
        StringBuilder page = new StringBuilder();
        for (int column = 0; !started && column < widths.length; column++) {
            append(page, column, header.get(column));
        }
        for (int i = 0; i < cells.size(); i++) {
            append(page, i % widths.length, shown(i));
        }
        started = true;
        cells.clear();
        try {
            out.write(page.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RowWriter add(String text, int fraction) {
        int column = cells.size() % widths.length;
        numeric[column] |= fraction >= 0;
        fractions[column] = Math.max(fractions[column], fraction);
        cells.add(new Cell(text, fraction));
        return this;
    }

    private String shown(int i) {
        Cell cell = cells.get(i);
        return cell.fraction < 0 ? cell.text : cell.text + " ".repeat(fractions[i % widths.length] - cell.fraction);
    }

    private void append(StringBuilder page, int column, String text) {
        String padding = " ".repeat(widths[column] - width(text));
        page.append(numeric[column] ? padding + text : text + padding).append("  ");
        if (column == widths.length - 1) {
            while (!page.isEmpty() && page.charAt(page.length() - 1) == ' ') {
                page.setLength(page.length() - 1);
            }
            page.append('\n');
        }
    }

    /** The places that a terminal gives to text: none for an accent on another letter, and two for an ideograph. */
    private static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int character = text.codePointAt(at);
            if (Character.getType(character) != Character.NON_SPACING_MARK) {
                width += Character.isIdeographic(character) ? 2 : 1;
            }
        }
        return width;
    }
}
