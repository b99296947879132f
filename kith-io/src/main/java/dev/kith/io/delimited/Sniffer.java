package dev.kith.io.delimited;

import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import dev.kith.io.cell.FormattedNumbers;
import dev.kith.io.cell.Missing;
import dev.kith.io.cell.PlainNumbers;
import dev.kith.io.cell.Survey;
import dev.kith.io.source.Content;
import java.util.List;

/** Finds the dialect under which a file's first lines look most like a table of numbers. */
final class Sniffer {
    /** In order of preference, where two fit equally. */
    private static final String SEPARATORS = "\t;,| ";

    private static final int HEAD_BYTES = 1 << 16;
    private static final int CELLS_TO_JUDGE = 32;
    private static final int FEWEST_WORD_DIMENSIONS = 2;

    /** A dialect, and the first lines as it splits them. */
    record Sample(Dialect dialect, List<Line> lines) {}

    private Sniffer() {}

    static Sample sniff(Content content, ReadOptions options) {
        String head = content.head(HEAD_BYTES);
        String separators =
                options.separator().isPresent() ? options.separator().get().toString() : SEPARATORS;
        Sample best = null;
        DataException fault = null;
        double bestScore = 0;
        for (int i = 0; i < separators.length(); i++) {
            char separator = separators.charAt(i);
            if (head.indexOf(separator) < 0) {
                continue;
            }
            try {
                Sample sample = separator == ' ' ? splitAtSpaces(content, options) : sample(content, separator);
                double score = score(sample);
                if (score > bestScore) {
                    best = sample;
                    bestScore = score;
                }
            } catch (DataException e) {
                fault = fault == null ? e : fault;
            }
        }
        if (best == null && fault != null) {
            throw fault;
        }
        best = best == null ? sample(content, options.separator().orElse(',')) : best;
        boolean mayBeDecimals = best.lines.size() > 1
                && best.dialect.separator() == ','
                && Line.usualWidth(best.lines) <= 2
                && options.separator().isEmpty();
        return mayBeDecimals ? oneColumnOrTwo(content, best, options) : best;
    }

    /** Lines such as "1,5" are two columns, unless the user or a header of one cell says that they may be one. */
    private static Sample oneColumnOrTwo(Content content, Sample two, ReadOptions options) {
        for (Line line : two.lines.subList(1, two.lines.size())) {
            if (line.quoted() || Double.isNaN(FormattedNumbers.parse(String.join(",", line.cells()), ','))) {
                return two;
            }
        }
        Line first = two.lines.getFirst();
        boolean named = !Survey.isNumeric(first.cell(0));
        if (options.decimal().isPresent()) {
            return options.decimal().get() == ',' && (first.width() == 1 || !named) ? sample(content, '\t') : two;
        }
        if (named && first.width() == 1 && Line.usualWidth(two.lines) == 2 && !first.hash()) {
            throw new DataException(
                    content.name(),
                    "this could be one column with decimal commas, or two; settle it with --decimal , or --separator ,");
        }
        return two;
    }

    private static Sample sample(Content content, char separator) {
        Dialect dialect = new Dialect((byte) separator, false);
        return new Sample(dialect, Line.first(content, dialect));
    }

    private static Sample splitAtSpaces(Content content, ReadOptions options) {
        List<Line> lines = Line.first(content, Dialect.WORD_VECTORS);
        return !options.header().orElse(false) && areWordVectors(lines)
                ? new Sample(Dialect.WORD_VECTORS, lines)
                : sample(content, ' ');
    }

    /** Whether the lines are GloVe's, or word2vec's with their count and dimension in front. */
    private static boolean areWordVectors(List<Line> lines) {
        int width = Line.usualWidth(lines);
        if (Heading.isWord2VecCount(lines, width)) {
            return true;
        }
        int words = 0;
        for (Line line : lines) {
            String word = line.cell(0);
            boolean quoted = word.length() > 1 && word.startsWith("\"");
            if (quoted
                    || !PlainNumbers.isNumber(line.cell(line.width() - 1))
                    || (line.width() == width && !PlainNumbers.isNumber(line.cell(1)))) {
                return false;
            }
            words += Survey.isNumeric(word) || Missing.isText(word) ? 0 : 1;
        }
        return width > FEWEST_WORD_DIMENSIONS && words * 2 > lines.size();
    }

    /** The share of lines that have the usual width, plus the share of cells that are numbers; 0 if nothing splits. */
    private static double score(Sample sample) {
        List<Line> body = Line.body(sample.lines);
        int width = Line.usualWidth(body);
        if (width < 2) {
            return 0;
        }
        double regular = 0;
        for (Line line : sample.lines) {
            regular += line.width() == width ? 1 : 0;
        }
        double numbers = 0;
        int cells = 0;
        for (Line line : body) {
            for (String cell : line.cells().subList(0, Math.min(line.width(), CELLS_TO_JUDGE))) {
                numbers += Survey.isNumeric(cell) ? 1 : 0;
                cells += cell.isEmpty() ? 0 : 1;
            }
        }
        // Any sentence splits at spaces, so spaces must split off numbers, and lose to any other regular separator.
        if (sample.dialect.spaces()) {
            return numbers == 0 ? 0 : (regular / sample.lines.size() + numbers / cells) * 0.9;
        }
        return regular / sample.lines.size() + numbers / Math.max(1, cells);
    }
}
