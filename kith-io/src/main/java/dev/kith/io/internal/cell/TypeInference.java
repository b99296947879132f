package dev.kith.io.internal.cell;

import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts what a sample of a column's cells look like, to settle what the column holds and how it is spelled. */
public final class TypeInference {
    /** A column with this many distinct words, in a tenth of its cells, holds codes of which some look like numbers. */
    private static final int WORDS_OF_A_CODE_COLUMN = 20;

    private static final int MIN_DATE = 6;
    private static final int MAX_DATE = 48;

    /** A column of codes has at most this many distinct values. */
    private static final int MAX_CODES = 20;

    private final MissingValues missing;
    private final Set<String> distinct = new HashSet<>();
    private int strings;
    private int zeroPadded;
    private int wholeNumbers;
    private int numbers;
    private int dates;
    private int vectors;
    private int words;
    private int width;
    private int widthLead;
    private int pointLead;
    private int dayFirstLead;
    private String unit = "";
    private int withUnit;
    private @Nullable Set<String> distinctWords;

    public TypeInference(MissingValues missing) {
        this.missing = missing;
    }

    /** Whether a cell is a number or a vector, under either decimal mark. */
    public static boolean isNumeric(String cell) {
        return !Double.isNaN(FormattedNumbers.parse(cell, '.'))
                || !Double.isNaN(FormattedNumbers.parse(cell, ','))
                || VectorCells.length(cell) > 0;
    }

    /** Counts a cell. A string is one that its file marks as text, by its type or by quotes. */
    public void add(String cell, boolean string) {
        int before = filled();
        if (!missing.given() || !missing.isText(cell)) {
            classify(cell);
        }
        if (filled() > before) {
            strings += string ? 1 : 0;
            if (distinct.size() <= MAX_CODES) {
                distinct.add(cell);
            }
        }
    }

    private void classify(String cell) {
        if ((BitCells.of(cell) != BitCells.BINARY && addNumber(cell))
                || missing.isText(cell)
                || addVector(VectorCells.length(cell))
                || addDate(cell)
                || missing.isNumber(cell)) {
            return;
        }
        words++;
        if (distinctWords == null) {
            distinctWords = new HashSet<>();
        }
        if (distinctWords.size() < WORDS_OF_A_CODE_COLUMN) {
            distinctWords.add(cell);
        }
    }

    /** The cells that are not missing. */
    public int filled() {
        return numbers + dates + vectors + words;
    }

    /** A column is what at least half of its cells are, so that a stray word is an error and not a change of kind. */
    public CellKind kind() {
        boolean codes =
                distinctWords != null && distinctWords.size() == WORDS_OF_A_CODE_COLUMN && words * 10L > filled();
        int most = Math.max(numbers, Math.max(vectors, dates));
        if (most == 0 || most * 2L < filled() || codes || (strings == filled() && hasWordsAmongFewValues())) {
            return CellKind.TEXT;
        }
        return most == numbers ? CellKind.NUMBER : most == vectors ? CellKind.VECTOR : CellKind.DATE;
    }

    public ColumnInfo field(String name) {
        return new ColumnInfo(
                name, kind(), kind() == CellKind.VECTOR ? width : 1, filled() == 0, false, holdsCodes(), missing);
    }

    private boolean holdsCodes() {
        return kind() == CellKind.NUMBER && ((zeroPadded > 0 && wholeNumbers == numbers) || hasWordsAmongFewValues());
    }

    /** Whether the cells are like 2, 3, 4 and 5+: a few values that recur, of which some are words. */
    private boolean hasWordsAmongFewValues() {
        return distinctWords != null
                && words > distinctWords.size()
                && wholeNumbers == numbers
                && distinct.size() <= MAX_CODES
                && distinct.size() * 2 <= filled();
    }

    /**
     * How to read the cells of each column. The other columns settle a decimal mark that a column's own cells leave open.
     *
     * @param pointByDefault whether 1.234 is taken at face value if nothing settles the mark
     */
    public static CellParser[] parsers(List<TypeInference> inferences, ReadSettings options, boolean pointByDefault) {
        long filePointLead = 0;
        for (TypeInference inference : inferences) {
            filePointLead += inference.kind() == CellKind.NUMBER ? inference.pointLead : 0;
        }
        CellParser[] parsers = new CellParser[inferences.size()];
        for (int column = 0; column < parsers.length; column++) {
            TypeInference inference = inferences.get(column);
            long lead = inference.pointLead != 0 ? inference.pointLead : filePointLead;
            char mark = options.decimal().orElse(lead > 0 ? '.' : lead < 0 ? ',' : PlainNumbers.NO_MARK);
            boolean orderShown = options.dayFirst().isEmpty() && inference.dayFirstLead != 0;
            Optional<Boolean> dayFirst = orderShown ? Optional.of(inference.dayFirstLead > 0) : options.dayFirst();
            parsers[column] = new CellParser(inference.field(""), mark, pointByDefault, inference.unit(), dayFirst);
        }
        return parsers;
    }

    /** A measure counts only if most cells have one: among plain numbers, "300 g" is as doubtful as a word. */
    private String unit() {
        return NumberUnits.isMeasure(unit) && withUnit * 2L <= numbers ? "" : unit;
    }

    private boolean addNumber(String cell) {
        int mark = cell.lastIndexOf('.');
        boolean isDecimal =
                mark >= 0 && cell.length() - mark != 4 && FormattedNumbers.isDigit(cell.charAt(cell.length() - 1));
        if (isDecimal && PlainNumbers.isNumber(cell)) {
            numbers++;
            pointLead++;
            return true;
        }
        boolean point = !Double.isNaN(FormattedNumbers.parse(cell, '.'));
        // Spare the second parse where it is sure to fail or to agree.
        boolean settled = point && cell.indexOf(',') < 0 && (mark < 0 || isDecimal);
        boolean comma = settled ? mark < 0 : !Double.isNaN(FormattedNumbers.parse(cell, ','));
        if (!point && !comma) {
            return false;
        }
        numbers++;
        if (!Double.isNaN(PlainNumbers.parse(cell, PlainNumbers.NO_MARK))) {
            wholeNumbers++;
            // Two digits are more often an hour or a month.
            zeroPadded +=
                    cell.length() > 2 && cell.charAt(0) == '0' && FormattedNumbers.isDigit(cell.charAt(1)) ? 1 : 0;
        }
        String own = FormattedNumbers.unit(cell);
        unit = unit.isEmpty() ? own : unit;
        withUnit += own.isEmpty() ? 0 : 1;
        pointLead += Boolean.compare(point, comma);
        return true;
    }

    /** Counts a vector of this length, unless that is 0. */
    public boolean addVector(int length) {
        if (length == 0) {
            return false;
        }
        vectors++;
        // A majority vote (Boyer and Moore), so that it is the odd vector out that is reported.
        width = widthLead == 0 ? length : width;
        widthLead += length == width ? 1 : -1;
        return true;
    }

    private boolean addDate(String cell) {
        if (cell.length() < MIN_DATE || cell.length() > MAX_DATE || !hasDigit(cell)) {
            return false;
        }
        boolean dayFirst = !Double.isNaN(DateParser.parse(cell, true));
        boolean monthFirst = !Double.isNaN(DateParser.parse(cell, false));
        dates += dayFirst || monthFirst ? 1 : 0;
        dayFirstLead += Boolean.compare(dayFirst, monthFirst);
        return dayFirst || monthFirst;
    }

    private static boolean hasDigit(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (FormattedNumbers.isDigit(cell.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
