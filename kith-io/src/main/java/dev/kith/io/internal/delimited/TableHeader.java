package dev.kith.io.internal.delimited;

import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.note.ReadNote;
import java.util.Collections;
import java.util.List;

/**
 * What stands above a file's rows.
 *
 * @param names a name for each column, all empty if there is no header
 * @param offset where the rows start
 * @param line the line on which they start
 * @param promisedRows the number of rows that the file says it has, or -1
 * @param notes what was guessed or left out above the rows
 */
record TableHeader(boolean named, List<String> names, long offset, long line, long promisedRows, List<ReadNote> notes) {
    static TableHeader find(DialectSniffer.Sample sample, ReadSettings options) {
        List<SampleLine> lines = sample.lines();
        int width = SampleLine.usualWidth(SampleLine.body(lines));
        if (!sample.dialect().words()) {
            return new HeaderDetector(lines, width, sample.dialect(), options).find();
        }
        SampleLine first = lines.getFirst();
        List<String> names = Collections.nCopies(width, "");
        return isWord2VecCount(lines, width)
                ? new TableHeader(
                        false, names, first.nextOffset(), first.nextNumber(), Long.parseLong(first.cell(0)), List.of())
                : new TableHeader(false, names, first.offset(), first.number(), -1, List.of());
    }

    /** Whether the first line is a count of words and the dimension of the vectors below it. */
    static boolean isWord2VecCount(List<SampleLine> lines, int width) {
        return lines.size() > 1
                && width > 2
                && lines.getFirst().width() == 2
                && lines.getFirst().cell(1).equals(Integer.toString(width - 1))
                && lines.getFirst().cell(0).matches("\\d{1,10}");
    }

    int width() {
        return names.size();
    }
}
