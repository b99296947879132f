package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.FormattedNumbers;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the row of totals under a spreadsheet's table. Since "Total" may be a name, the column sums must match. */
public final class TotalsRow {
    private static final Pattern LABEL =
            Pattern.compile("(?iu)(grand )?(totals?|sum|summe|gesamt|totale|totaal|suma|summa|итого|合计|合計):?");

    /** A sheet adds up its numbers before it rounds them for show. */
    private static final double TOLERANCE = 0.002;

    private TotalsRow() {}

    /** Whether a cell says "Total", in one of several languages. */
    public static boolean isLabel(String cell) {
        return LABEL.matcher(cell).matches();
    }

    /** The blocks, without a last row that holds totals. */
    static List<TextBlock> leaveOut(RowReader rows, List<TextBlock> blocks, int width) {
        if (blocks.isEmpty()
                || !endsWithLabel(rows, blocks.getLast())
                || !(addsUp(rows, blocks, width, '.') || addsUp(rows, blocks, width, ','))) {
            return blocks;
        }
        return TextBlock.withoutLastRows(blocks, 1);
    }

    private static boolean endsWithLabel(RowReader rows, TextBlock block) {
        rows.seek(block);
        for (int row = 1; row < block.rows(); row++) {
            rows.skip();
        }
        rows.advance();
        int first = 0;
        while (first + 1 < rows.records.count() && rows.records.text(first).isEmpty()) {
            first++;
        }
        return isLabel(rows.records.text(first));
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
