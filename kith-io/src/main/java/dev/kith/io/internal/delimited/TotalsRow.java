package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.FormattedNumbers;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the row of totals under a spreadsheet's table. Since "Total" may be a name, the column sums must match. */
public final class TotalsRow {
    private static final Pattern LABEL = Pattern.compile(
            "(?iuUs)\\W*(grand |sub-?)?(totals?|sum|summe|gesamt|totale|totaal|suma|summa|итого|合计|合計)\\b.*");

    /** A total may be followed by a few more, such as a grand total. */
    private static final int MAX_ROWS = 3;

    /** A sheet adds up its numbers before it rounds them for show. */
    private static final double TOLERANCE = 0.002;

    private TotalsRow() {}

    /** Whether a cell starts with "Total", in one of several languages. */
    public static boolean isLabel(String cell) {
        return LABEL.matcher(cell).matches();
    }

    /** The blocks, without the last rows if those are labelled as totals and the first of them adds up. */
    static List<TextBlock> leaveOut(RowReader rows, List<TextBlock> blocks, int width) {
        List<TextBlock> kept = blocks;
        List<TextBlock> rest = blocks;
        for (int left = MAX_ROWS; left > 0 && !rest.isEmpty() && endsWithLabel(rows, rest.getLast()); left--) {
            boolean isTotal = addsUp(rows, rest, width, '.') || addsUp(rows, rest, width, ',');
            rest = TextBlock.withoutLastRows(rest, 1);
            kept = isTotal ? rest : kept;
        }
        return kept;
    }

    private static boolean endsWithLabel(RowReader rows, TextBlock block) {
        rows.seek(block);
        for (int row = 1; row < block.rows(); row++) {
            rows.skip();
        }
        rows.advance();
        return IntStream.range(0, rows.records.count()).anyMatch(column -> isLabel(rows.records.text(column)));
    }

    /** Whether at least half of the last row's numbers are the sums of those above them. */
    private static boolean addsUp(RowReader rows, List<TextBlock> blocks, int width, char mark) {
        double[] sums = new double[width];
        double[] last = new double[width];
        for (TextBlock block : blocks) {
            rows.seek(block);
            for (int row = 0; row < block.rows(); row++) {
                rows.next();
                for (int column = 0; column < width; column++) {
                    sums[column] += Double.isNaN(last[column]) ? 0 : last[column];
                    last[column] = FormattedNumbers.parse(rows.records.text(column), mark);
                }
            }
        }
        int[] filled = IntStream.range(0, width)
                .filter(column -> Double.isFinite(last[column]) && last[column] != 0)
                .toArray();
        long summed = IntStream.of(filled)
                .filter(column -> Math.abs(sums[column] - last[column]) <= TOLERANCE * Math.abs(last[column]))
                .count();
        return summed > 0 && 2 * summed >= filled.length;
    }
}
