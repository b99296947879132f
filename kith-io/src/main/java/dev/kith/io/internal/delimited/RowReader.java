package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;

/** Walks the rows of blocks, past empty rows and comments, and refuses a row of the wrong width. */
final class RowReader {
    final RecordTokenizer records;
    private final FileContent content;
    private final Dialect dialect;
    private final TableHeader heading;

    RowReader(FileContent content, Dialect dialect, TableHeader heading) {
        this.content = content;
        this.dialect = dialect;
        this.heading = heading;
        records = new RecordTokenizer(content, dialect);
    }

    void seek(TextBlock block) {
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
            String row = records.count() == 1 ? "the row " + MessageText.quote(records.text(0)) : "the row";
            throw new FormatException(
                    records.place(),
                    row + " has " + MessageText.count(records.count(), "cell") + ", but "
                            + (heading.named() ? "the header has " : "other rows have ") + heading.width()
                            + (cut ? ", so the file may have been cut" : ""));
        }
    }
}
