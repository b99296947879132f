package dev.kith.io.delimited;

import dev.kith.io.source.Content;
import java.util.ArrayList;
import java.util.List;

/** A stretch of whole records, with at least one row, that can be parsed on its own. */
record Block(long offset, int length, long line, int rows) {
    private static final int BYTES = 1 << 19;

    /** Cuts the rows of a file into blocks. Quotes can hide line ends, so this one pass has to go in order. */
    static List<Block> cut(Content content, Dialect dialect, Heading heading) {
        List<Block> blocks = new ArrayList<>();
        Records records = new Records(content, dialect);
        long offset = heading.offset();
        long line = heading.line();
        int window = BYTES;
        while (offset < content.size()) {
            records.load(offset, window, line);
            int rows = countRows(records, heading.width());
            int length = (int) (records.nextOffset() - offset);
            if (rows > 0) {
                blocks.add(new Block(offset, length, line, rows));
            }
            window = length == 0 ? records.widen(window) : BYTES;
            offset += length;
            line = records.nextLine();
        }
        return blocks;
    }

    private static int countRows(Records records, int width) {
        int rows = 0;
        while (true) {
            if (records.skipPlainRow()) {
                rows++;
            } else if (records.next()) {
                rows += records.isRow(width) ? 1 : 0;
            } else {
                return rows;
            }
        }
    }
}
