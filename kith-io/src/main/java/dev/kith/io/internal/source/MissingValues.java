package dev.kith.io.internal.source;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * The spellings of a missing value, in lower case.
 *
 * @param anywhere those that count in any column
 * @param amongNumbers those that count only among numbers: among words, "None" is a class, and "-" a grade
 * @param given whether the user gave them, so that they also count in quotes, and may look like numbers
 */
public record MissingValues(Set<String> anywhere, Set<String> amongNumbers, boolean given) {
    public static final MissingValues USUAL = new MissingValues(
            Set.of("", "na", "n/a", "nan", "null", "?", "#n/a", "<na>", "\\n"),
            Set.of(
                    "none", "nil", "missing", "-", "--", "\u2013", "\u2014", ".", "..", "-nan", "nat", "n.a.", "#na",
                    "#null!"),
            false);

    private static final int MAX_USUAL_LENGTH = 9;

    /** These spellings and the empty cell. */
    public static MissingValues of(List<String> spellings) {
        Set<String> all = new HashSet<>(Set.of(""));
        spellings.forEach(spelling -> all.add(spelling.strip().toLowerCase(Locale.ROOT)));
        return new MissingValues(all, Set.of(), true);
    }

    public boolean isText(String cell) {
        return (given || cell.length() <= MAX_USUAL_LENGTH) && anywhere.contains(cell.toLowerCase(Locale.ROOT));
    }

    public boolean isNumber(String cell) {
        String spelling =
                given || cell.length() <= MAX_USUAL_LENGTH ? cell.strip().toLowerCase(Locale.ROOT) : cell;
        return anywhere.contains(spelling) || amongNumbers.contains(spelling);
    }

    /** Whether a number is a sentinel that the user gave, such as -999, however it is spelled. */
    public boolean isSentinel(double number) {
        return given
                && Double.isFinite(number)
                && (anywhere.contains(Double.toString(number))
                        || (number % 1 == 0 && anywhere.contains(Long.toString((long) number))));
    }

    /** The same rows with NaN in place of each sentinel. */
    public Vectors withoutSentinels(Vectors numbers) {
        double[] sentinels = anywhere.stream()
                .mapToDouble(MissingValues::numberOrNaN)
                .filter(Double::isFinite)
                .toArray();
        if (sentinels.length == 0) {
            return numbers;
        }
        boolean narrow = numbers.precision() != Precision.DOUBLE;
        MatrixBuilder copy =
                new MatrixBuilder(numbers.size(), numbers.dimensions(), narrow ? Precision.FLOAT : Precision.DOUBLE);
        for (int row = 0; row < numbers.size(); row++) {
            double[] values = numbers.row(row);
            for (double sentinel : sentinels) {
                double stored = narrow ? (float) sentinel : sentinel;
                Arrays.setAll(values, i -> values[i] == stored ? Double.NaN : values[i]);
            }
            copy.set(row, 0, values);
        }
        return copy.vectors();
    }

    private static double numberOrNaN(String spelling) {
        try {
            return Double.parseDouble(spelling);
        } catch (NumberFormatException _) {
            return Double.NaN;
        }
    }
}
