package dev.kith.io.delimited;

import dev.kith.io.cell.Survey;
import dev.kith.io.source.Content;
import dev.kith.io.source.Encodings;
import dev.kith.io.source.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One of a file's first records, kept while its dialect and header are worked out.
 *
 * @param hash whether it starts with "#"
 * @param quoted whether its first cell is in quotes
 * @param afterGap whether an empty row comes before it
 */
record Line(
        List<String> cells,
        boolean hash,
        boolean quoted,
        boolean afterGap,
        long offset,
        long number,
        long nextOffset,
        long nextNumber) {
    private static final int WINDOW = 1 << 16;
    private static final int ENOUGH_LINES = 24;
    private static final int FEWEST_LINES = 4;
    private static final int MOST_LINES = 400;

    /** The first records that are not empty. They reach well past any title or comments. */
    static List<Line> first(Content content, Dialect dialect) {
        Records records = new Records(content, dialect);
        for (int window = WINDOW; ; window = records.widen(window)) {
            records.load(Encodings.markLength(content), window, 1);
            List<Line> lines = read(records);
            boolean atLimit = window == Limits.ROW_BYTES && !lines.isEmpty();
            if (lines.size() >= FEWEST_LINES || records.reachesEndOfFile() || atLimit) {
                return lines;
            }
        }
    }

    private static List<Line> read(Records records) {
        List<Line> lines = new ArrayList<>();
        boolean gap = false;
        int prose = 0;
        long offset = records.nextOffset();
        while (lines.size() < Math.min(MOST_LINES, ENOUGH_LINES + 2 * prose) && records.next()) {
            boolean empty = records.filledCount() == 0;
            if (!empty) {
                String[] cells = new String[records.count()];
                for (int i = 0; i < cells.length; i++) {
                    cells[i] = records.text(i).strip();
                }
                Line line = new Line(
                        List.of(cells),
                        records.startsWithHash(),
                        records.isQuoted(0),
                        gap,
                        offset,
                        records.line(),
                        records.nextOffset(),
                        records.nextLine());
                lines.add(line);
                prose += line.hash || (cells.length <= 2 && !Survey.isNumeric(cells[0])) ? 1 : 0;
            }
            gap = empty;
            offset = records.nextOffset();
        }
        return lines;
    }

    /** The later half of the lines that are not comments, which is past the header. */
    static List<Line> body(List<Line> lines) {
        List<Line> plain = new ArrayList<>();
        for (Line line : lines) {
            if (!line.hash) {
                plain.add(line);
            }
        }
        plain = plain.isEmpty() ? lines : plain;
        return plain.subList(plain.size() / 2, plain.size());
    }

    /** The most frequent number of cells, and of two such the larger. */
    static int usualWidth(List<Line> lines) {
        int usual = 0;
        int most = 0;
        for (Line line : lines) {
            int alike = 0;
            for (Line other : lines) {
                alike += other.width() == line.width() ? 1 : 0;
            }
            if (alike > most || (alike == most && line.width() > usual)) {
                most = alike;
                usual = line.width();
            }
        }
        return usual;
    }

    int width() {
        return cells.size();
    }

    /** A cell, which is empty past the end of the line. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    int filled() {
        return width() - Collections.frequency(cells, "");
    }
}
