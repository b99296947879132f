package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.Encodings;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.ReadLimits;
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
record SampleLine(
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
    private static final int MIN_LINES = 4;
    private static final int MAX_LINES = 400;

    /** The first records that are not empty. They reach well past any title or comments. */
    static List<SampleLine> first(FileContent content, Dialect dialect) {
        RecordTokenizer records = new RecordTokenizer(content, dialect);
        for (int window = WINDOW; ; window = records.widen(window)) {
            records.load(Encodings.markLength(content), window, 1);
            List<SampleLine> lines = read(records);
            boolean atLimit = window == ReadLimits.ROW_BYTES && !lines.isEmpty();
            if (lines.size() >= MIN_LINES || records.reachesEndOfFile() || atLimit) {
                return lines;
            }
        }
    }

    private static List<SampleLine> read(RecordTokenizer records) {
        List<SampleLine> lines = new ArrayList<>();
        boolean gap = false;
        int prose = 0;
        long offset = records.nextOffset();
        while (lines.size() < Math.min(MAX_LINES, ENOUGH_LINES + 2 * prose) && records.next()) {
            boolean empty = records.filledCount() == 0;
            if (!empty) {
                String[] cells = new String[records.count()];
                for (int i = 0; i < cells.length; i++) {
                    cells[i] = records.text(i).strip();
                }
                SampleLine line = new SampleLine(
                        List.of(cells),
                        records.startsWithHash(),
                        records.isQuoted(0),
                        gap,
                        offset,
                        records.line(),
                        records.nextOffset(),
                        records.nextLine());
                lines.add(line);
                prose += line.hash || (cells.length <= 2 && !TypeInference.isNumeric(cells[0])) ? 1 : 0;
            }
            gap = empty;
            offset = records.nextOffset();
        }
        return lines;
    }

    /** The later half of the lines that are not comments, which is past the header. */
    static List<SampleLine> body(List<SampleLine> lines) {
        List<SampleLine> plain = new ArrayList<>();
        for (SampleLine line : lines) {
            if (!line.hash) {
                plain.add(line);
            }
        }
        plain = plain.isEmpty() ? lines : plain;
        return plain.subList(plain.size() / 2, plain.size());
    }

    /** The most frequent number of cells, and of two such the larger. */
    static int usualWidth(List<SampleLine> lines) {
        int usual = 0;
        int most = 0;
        for (SampleLine line : lines) {
            int alike = 0;
            for (SampleLine other : lines) {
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
