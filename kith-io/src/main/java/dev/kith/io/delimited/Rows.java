package dev.kith.io.delimited;

import dev.kith.io.DataException;
import dev.kith.io.cell.PlainNumbers;
import dev.kith.io.source.Content;
import dev.kith.io.source.Messages;

/** Walks the rows of blocks, past empty rows and comments, and refuses a row of the wrong width. */
final class Rows {
    final Records records;
    private final Content content;
    private final Dialect dialect;
    private final Heading heading;

    Rows(Content content, Dialect dialect, Heading heading) {
        this.content = content;
        this.dialect = dialect;
        this.heading = heading;
        records = new Records(content, dialect);
    }

    void seek(Block block) {
        // One byte more shows that a carriage return at the end is a whole line end.
        records.load(block.offset(), block.length() + 1, block.line());
    }

    void skip() {
        if (!records.skipPlainRow()) {
            advance();
        }
    }

    /** Goes to the next row, and says whether it has the right width. */
    boolean advance() {
        int width = heading.width();
        do {
            if (!records.next()) {
                throw content.changed();
            }
        } while (!records.isRow(width));
        int extra = records.count() - width;
        if (extra > 0 && dialect.words() && !PlainNumbers.isNumber(records.text(extra))) {
            records.joinFirst(extra + 1);
        }
        return records.count() == width || (extra > 0 && records.filledCount() <= width);
    }

    void next() {
        if (!advance()) {
            boolean cut = records.count() < heading.width()
                    && records.nextOffset() == content.size()
                    && !content.endsWith("\n");
            String row = records.count() == 1 ? "the row " + Messages.quote(records.text(0)) : "the row";
            throw new DataException(
                    records.place(),
                    row + " has " + Messages.count(records.count(), "cell") + ", but "
                            + (heading.named() ? "the header has " : "other rows have ") + heading.width()
                            + (cut ? ", so the file may have been cut" : ""));
        }
    }
}
