package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.FormattedNumbers;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.note.Remedy;
import java.util.List;

/** Finds the dialect under which a file's first lines look most like a table of numbers. */
final class DialectSniffer {
    /** In order of preference, where two fit equally. */
    private static final String SEPARATORS = "\t;,| ";

    private static final int HEAD_BYTES = 1 << 16;
    private static final int CELLS_TO_JUDGE = 32;
    private static final int MIN_WORD_DIMENSIONS = 2;

    /** A dialect, and the first lines as it splits them. */
    record Sample(Dialect dialect, List<SampleLine> lines) {}

    private DialectSniffer() {}

    static Sample sniff(FileContent content, ReadSettings options) {
        String head = content.head(HEAD_BYTES);
        String separators =
                options.separator().isPresent() ? options.separator().get().toString() : SEPARATORS;
        Sample best = null;
        FormatException fault = null;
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
            } catch (FormatException e) {
                fault = fault == null ? e : fault;
            }
        }
        if (best == null && fault != null) {
            throw fault;
        }
        best = best == null ? sample(content, options.separator().orElse(',')) : best;
        boolean mayBeDecimals = best.lines.size() > 1
                && best.dialect.separator() == ','
                && SampleLine.usualWidth(best.lines) <= 2
                && options.separator().isEmpty();
        return mayBeDecimals ? oneColumnOrTwo(content, best, options) : best;
    }

    /** Lines such as "1,5" are two columns, unless the user or a header of one cell says that they may be one. */
    private static Sample oneColumnOrTwo(FileContent content, Sample two, ReadSettings options) {
        for (SampleLine line : two.lines.subList(1, two.lines.size())) {
            if (line.quoted() || Double.isNaN(FormattedNumbers.parse(String.join(",", line.cells()), ','))) {
                return two;
            }
        }
        SampleLine first = two.lines.getFirst();
        boolean named = !TypeInference.isNumeric(first.cell(0));
        if (options.decimal().isPresent()) {
            return options.decimal().get() == ',' && (first.width() == 1 || !named) ? sample(content, '\t') : two;
        }
        if (named && first.width() == 1 && SampleLine.usualWidth(two.lines) == 2 && !first.hash()) {
            throw new FormatException(
                    content.name(),
                    "this could be one column with decimal commas, or two",
                    Remedy.DECIMAL_OR_SEPARATOR);
        }
        return two;
    }

    private static Sample sample(FileContent content, char separator) {
        Dialect dialect = new Dialect((byte) separator, Dialect.Syntax.QUOTED, false);
        try {
            return sample(content, dialect);
        } catch (QuoteException e) {
            if (!dialect.mayBeUnquoted()) {
                throw e;
            }
            return sample(content, dialect.with(Dialect.Syntax.UNQUOTED));
        }
    }

    static Sample sample(FileContent content, Dialect dialect) {
        return new Sample(dialect, SampleLine.first(content, dialect));
    }

    private static Sample splitAtSpaces(FileContent content, ReadSettings options) {
        List<SampleLine> lines = SampleLine.first(content, Dialect.WORD_VECTORS);
        return !options.header().orElse(false) && areWordVectors(lines)
                ? new Sample(Dialect.WORD_VECTORS, lines)
                : sample(content, ' ');
    }

    /** Whether the lines are GloVe's, or word2vec's with their count and dimension in front. */
    private static boolean areWordVectors(List<SampleLine> lines) {
        int width = SampleLine.usualWidth(lines);
        if (TableHeader.isWord2VecCount(lines, width)) {
            return true;
        }
        int words = 0;
        for (SampleLine line : lines) {
            String word = line.cell(0);
            boolean quoted = word.length() > 1 && word.startsWith("\"");
            if (quoted
                    || !PlainNumbers.isNumber(line.cell(line.width() - 1))
                    || (line.width() == width && !PlainNumbers.isNumber(line.cell(1)))) {
                return false;
            }
            words += TypeInference.isNumeric(word) || MissingValues.USUAL.isText(word) ? 0 : 1;
        }
        return width > MIN_WORD_DIMENSIONS && words * 2 > lines.size();
    }

    /** The share of lines that have the usual width, plus the share of cells that are numbers; 0 if nothing splits. */
    private static double score(Sample sample) {
        List<SampleLine> body = SampleLine.body(sample.lines);
        int width = SampleLine.usualWidth(body);
        if (width < 2) {
            return 0;
        }
        double regular = 0;
        for (SampleLine line : sample.lines) {
            regular += line.width() == width ? 1 : 0;
        }
        double numbers = 0;
        int cells = 0;
        for (SampleLine line : body) {
            for (String cell : line.cells().subList(0, Math.min(line.width(), CELLS_TO_JUDGE))) {
                numbers += TypeInference.isNumeric(cell) ? 1 : 0;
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
