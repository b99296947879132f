package dev.kith.io.internal.sparse;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.internal.source.TextLines;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** NIST's Matrix Market text, with listed entries or with all of them column by column. Each row is a point. */
public final class MatrixMarketFile {
    private final TextLines lines;
    private final boolean listed;
    private final boolean pattern;
    /** What an entry is multiplied by across the diagonal, or 0 if the matrix is not symmetric. */
    private final int mirror;

    private MatrixMarketFile(TextLines lines) {
        this.lines = lines;
        List<String> banner = List.of();
        while (banner.isEmpty() && lines.next()) {
            banner = SparseText.words(lines.text().toLowerCase(Locale.ROOT), '\n');
        }
        if (!String.join(" ", banner)
                .matches(
                        "%%matrixmarket matrix (coordinate pattern|(coordinate|array) (real|double|(unsigned-)?integer)) (general|(skew-)?symmetric)")) {
            throw new BadCellException("only a real, integer or pattern matrix can be read, not "
                    + MessageText.quote(String.join(" ", banner)));
        }
        listed = banner.get(2).equals("coordinate");
        pattern = banner.get(3).equals("pattern");
        mirror = banner.get(4).equals("general") ? 0 : banner.get(4).equals("symmetric") ? 1 : -1;
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        TextLines lines = new TextLines(content);
        try {
            Vectors rows = new MatrixMarketFile(lines).read().toRows(content.name(), Precision.DOUBLE);
            return new SparseSource(content.name(), "", rows, Map.of(), options);
        } catch (BadCellException e) {
            throw e.at(lines.place());
        }
    }

    private MatrixEntries read() {
        List<String> size = next(listed ? 3 : 2);
        long rows = SparseText.count(size.get(0));
        long columns = SparseText.count(size.get(1));
        MatrixEntries entries = new MatrixEntries(lines.place(), rows, columns);
        if (listed) {
            for (long left = SparseText.count(size.get(2)); left > 0; left--) {
                List<String> entry = next(pattern ? 2 : 3);
                add(
                        entries,
                        SparseText.count(entry.get(0)) - 1,
                        SparseText.count(entry.get(1)) - 1,
                        pattern ? 1 : SparseText.number(entry.get(2)));
            }
        } else {
            for (long column = 0; column < columns; column++) {
                // A symmetric matrix has its lower triangle, and a skew-symmetric one lacks the diagonal too.
                for (long row = mirror == 0 ? 0 : mirror > 0 ? column : column + 1; row < rows; row++) {
                    add(entries, row, column, SparseText.number(next(1).getFirst()));
                }
            }
        }
        if (!next().isEmpty()) {
            throw new BadCellException("there are more entries than the header says");
        }
        return entries;
    }

    private void add(MatrixEntries entries, long row, long column, double value) {
        entries.add(row, column, value);
        if (mirror != 0 && row != column) {
            entries.add(/* row= */ column, /* column= */ row, mirror * value);
        }
    }

    private List<String> next(int count) {
        List<String> words = next();
        if (words.size() != count) {
            throw new BadCellException(
                    words.isEmpty()
                            ? "entries are missing, so the file may have been cut"
                            : "the line has " + MessageText.count(words.size(), "number") + ", but needs " + count);
        }
        return words;
    }

    /** The words of the next line that has any, or none at the end. */
    private List<String> next() {
        while (lines.next()) {
            List<String> words = SparseText.words(lines.text(), '%');
            if (!words.isEmpty()) {
                return words;
            }
        }
        return List.of();
    }
}
