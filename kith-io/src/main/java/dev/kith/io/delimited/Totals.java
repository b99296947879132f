package dev.kith.io.delimited;

import dev.kith.io.cell.FormattedNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the row of totals under a spreadsheet's table. Since "Total" may be a name, the sums must bear it out. */
final class Totals {
    private static final Pattern LABEL =
            Pattern.compile("(?iu)(grand )?(totals?|sum|summe|gesamt|totale|totaal|suma|summa|итого|合计|合計):?");

    /** A sheet adds up its numbers before it rounds them for show. */
    private static final double TOLERANCE = 0.002;

    private Totals() {}

    /** The blocks, without a last row that holds totals. */
    static List<Block> leaveOut(Rows rows, List<Block> blocks, int width) {
        if (blocks.isEmpty()
                || !endsWithLabel(rows, blocks.getLast())
                || !(addsUp(rows, blocks, width, '.') || addsUp(rows, blocks, width, ','))) {
            return blocks;
        }
        List<Block> rest = new ArrayList<>(blocks);
        Block last = rest.removeLast();
        if (last.rows() > 1) {
            rest.add(new Block(last.offset(), last.length(), last.line(), last.rows() - 1));
        }
        return rest;
    }

    private static boolean endsWithLabel(Rows rows, Block block) {
        rows.seek(block);
        for (int row = 1; row < block.rows(); row++) {
            rows.skip();
        }
        rows.advance();
        int first = 0;
        while (first + 1 < rows.records.count() && rows.records.text(first).isEmpty()) {
            first++;
        }
        return LABEL.matcher(rows.records.text(first)).matches();
    }

    /** Whether at least half of the last row's numbers are the sums of those above them. */
    private static boolean addsUp(Rows rows, List<Block> blocks, int width, char mark) {
        double[] sums = new double[width];
        double[] last = new double[width];
        for (Block block : blocks) {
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
