package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.FormattedNumbers;
import dev.kith.io.internal.cell.NumberUnits;
import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.note.ReadNote;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Tells titles, the header and rows apart, by what they have in the columns that hold numbers further down. When in
 * doubt a line is a row, since a header among the rows is reported, and a row taken for a title would be lost.
 */
final class HeaderDetector {
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 2100;
    private static final int SURE_RUN = 4;

    private final List<SampleLine> lines;
    private final int width;
    private final Dialect dialect;
    private final Optional<Boolean> header;
    private final BitSet numeric = new BitSet();

    HeaderDetector(List<SampleLine> lines, int width, Dialect dialect, ReadSettings options) {
        this.lines = lines;
        this.width = width;
        this.dialect = dialect;
        this.header = options.header();
        List<SampleLine> body = SampleLine.body(lines);
        for (int column = 0; column < width; column++) {
            int lead = 0;
            boolean any = false;
            for (int i = 0; i < body.size() && lead < 2; i++) {
                String cell = body.get(i).cell(column);
                boolean number = TypeInference.isNumeric(cell);
                any |= number;
                lead += number ? 1 : MissingValues.USUAL.isNumber(cell) ? 0 : -1;
            }
            numeric.set(column, any && lead >= 0);
        }
    }

    TableHeader find() {
        SampleLine best = null;
        SampleLine comment = null;
        int start = 0;
        for (int i = 0; i < lines.size() && !isData(lines.get(i)); i++) {
            SampleLine line = lines.get(i);
            if (line.hash()) {
                comment = uncommented(line).size() == width ? line : comment;
                start += start == i ? 1 : 0;
            } else if (isWordy(line)) {
                if (best == null
                        || rank(line) > rank(best)
                        || (rank(line) == rank(best) && line.afterGap() && !numeric.isEmpty())) {
                    best = line;
                }
                start += start == i && isTitle(line) ? 1 : 0;
            }
        }
        SampleLine first = lines.get(Math.min(start, lines.size() - 1));
        if (header.orElse(true)) {
            if (best != null && !isTitle(best)) {
                return named(best, best.cells());
            }
            if (comment != null && (width > 1 || !comment.cell(0).contains(" "))) {
                return named(comment, uncommented(comment));
            }
            if (start < lines.size() && (header.isPresent() || isNumberedHeader(first))) {
                return named(first, first.cells());
            }
        }
        List<String> names = Collections.nCopies(width > 1 && isEmptyBelow(width - 1) ? width - 1 : width, "");
        if (start == lines.size()) {
            return new TableHeader(
                    false, names, first.nextOffset(), first.nextNumber(), -1, skippedAbove(first.nextOffset()));
        }
        List<ReadNote> notes = skippedAbove(first.offset());
        if (header.isEmpty() && couldBeHeader(first)) {
            notes.add(new ReadNote(ReadNote.Topic.HEADER, "line " + first.number() + " taken as a row, not a header"));
        }
        return new TableHeader(false, names, first.offset(), first.number(), -1, notes);
    }

    /** Whether a line that was taken as a row has a word in it, or counts 0, 1, 2. */
    private static boolean couldBeHeader(SampleLine line) {
        return line.cells().stream()
                        .anyMatch(cell -> !TypeInference.isNumeric(cell) && !MissingValues.USUAL.isNumber(cell))
                || (line.width() > 1 && line.cell(0).equals("0") && run(line, 0) == line.width());
    }

    /** A note on the titles and comments before an offset, if there are any. */
    private List<ReadNote> skippedAbove(long offset) {
        List<SampleLine> above =
                lines.stream().filter(line -> line.offset() < offset).toList();
        List<ReadNote> notes = new ArrayList<>();
        if (!above.isEmpty()) {
            String which = above.size() == 1 ? "" : MessageText.count(above.size(), "line") + " from ";
            notes.add(new ReadNote(
                    ReadNote.Topic.TITLE,
                    "skipped " + which
                            + MessageText.quote(
                                    String.join(" ", above.getFirst().cells()).strip()) + " above the table"));
        }
        return notes;
    }

    private boolean isData(SampleLine line) {
        boolean comment = line.hash() && (dialect.spaces() || line.width() != width);
        return !comment && numbers(line) * 2 > numeric.cardinality() && (line.width() > 1 || width == 1);
    }

    private boolean isWordy(SampleLine line) {
        return numeric.isEmpty()
                || words(line) > numbers(line)
                || (isTitle(line) && line.width() != width && !TypeInference.isNumeric(line.cell(0)));
    }

    private boolean isTitle(SampleLine line) {
        if (dialect.spaces()) {
            return line.width() != width && line.width() != width - 1;
        }
        return (width > 1 && line.filled() == 1 && !line.cell(0).isEmpty())
                || line.cell(0).equalsIgnoreCase("sep=");
    }

    /** A header is as wide as the rows, and fuller than the titles above it. */
    private int rank(SampleLine line) {
        if (isTitle(line)) {
            return 0;
        }
        return Math.min(width, line.filled() + (line.cell(0).isEmpty() ? 1 : 0)) + (line.width() == width ? width : 0);
    }

    private int numbers(SampleLine line) {
        int count = 0;
        for (int column = numeric.nextSetBit(0); column >= 0; column = numeric.nextSetBit(column + 1)) {
            count += isValue(line.cell(column), column) ? 1 : 0;
        }
        return count;
    }

    private int words(SampleLine line) {
        int count = 0;
        for (int column = numeric.nextSetBit(0); column >= 0; column = numeric.nextSetBit(column + 1)) {
            count += MissingValues.USUAL.isNumber(line.cell(column)) || isValue(line.cell(column), column) ? 0 : 1;
        }
        return count;
    }

    /** Over plain numbers, "90%" and "5 km" are names. A currency is not: accounts show it in their first row alone. */
    private boolean isValue(String cell, int column) {
        if (!TypeInference.isNumeric(cell)) {
            return false;
        }
        String unit = FormattedNumbers.unit(cell);
        return unit.isEmpty()
                || NumberUnits.isCurrency(unit)
                || SampleLine.body(lines).stream()
                        .anyMatch(line ->
                                !FormattedNumbers.unit(line.cell(column)).isEmpty());
    }

    /** Whether a line of numbers is a header all the same: pandas's 0, 1, 2 for columns with no names, or years. */
    private boolean isNumberedHeader(SampleLine line) {
        if (line.cell(0).equalsIgnoreCase("id")) {
            return true;
        }
        int from = 0;
        while (from < line.width() && !TypeInference.isNumeric(line.cell(from))) {
            from++;
        }
        int run = run(line, from);
        SampleLine below = lines.getLast();
        if (run == 0
                || below.equals(line)
                || line.cells().stream().filter(TypeInference::isNumeric).count() != run) {
            return false;
        }
        double first = PlainNumbers.parse(line.cell(from), '.');
        if (isYear(first)) {
            return run > 1 && !isYear(PlainNumbers.parse(below.cell(from), '.'));
        }
        boolean overNumbers = words(line) > 0 || (from == 1 && line.cell(0).isEmpty());
        boolean overDecimals =
                below.cells().stream().skip(from).limit(run).allMatch(cell -> cell.contains(".") || cell.contains(","));
        if (first == 0) {
            return (overNumbers && (run > 1 || line.cell(0).isEmpty()))
                    || (run > 1 && overDecimals)
                    || (run >= SURE_RUN && run(below, from) < run);
        }
        return first == 1 && run >= SURE_RUN && (overNumbers || overDecimals);
    }

    private static boolean isYear(double number) {
        return number >= FIRST_YEAR && number <= LAST_YEAR;
    }

    /** How many cells from a column on are whole numbers that go up by one. */
    private static int run(SampleLine line, int from) {
        long first = (long) PlainNumbers.parse(line.cell(from), PlainNumbers.NO_MARK);
        int run = 0;
        while (line.cell(from + run).equals(Long.toString(first + run))) {
            run++;
        }
        return run;
    }

    private List<String> uncommented(SampleLine line) {
        List<String> cells = new ArrayList<>(line.cells());
        cells.set(0, cells.getFirst().substring(1).strip());
        if (dialect.spaces() && cells.getFirst().isEmpty()) {
            cells.removeFirst();
        }
        return cells;
    }

    private TableHeader named(SampleLine line, List<String> cells) {
        List<String> names = new ArrayList<>(cells);
        while (names.size() > 1 && names.getLast().isEmpty() && isEmptyBelow(names.size() - 1)) {
            names.removeLast();
        }
        // R leaves the row names out of the header.
        if (names.size() == width - 1
                && !isEmptyBelow(width - 1)
                && line.quoted()
                && lines.getLast().quoted()) {
            names.addFirst("");
        } else if (names.size() == width - 1 && dialect.spaces() && (!numeric.get(0) || countsRows())) {
            names.addFirst("");
        }
        return new TableHeader(true, names, line.nextOffset(), line.nextNumber(), -1, skippedAbove(line.offset()));
    }

    private boolean countsRows() {
        return lines.size() > 2
                && PlainNumbers.parse(lines.getLast().cell(0), PlainNumbers.NO_MARK)
                        == PlainNumbers.parse(lines.get(lines.size() - 2).cell(0), PlainNumbers.NO_MARK) + 1;
    }

    private boolean isEmptyBelow(int column) {
        for (SampleLine line : lines) {
            if (line.width() == width && !line.cell(column).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
