package dev.kith.io.internal.cell;

import java.util.Locale;
import java.util.Set;

/** The usual spellings of a missing value. */
public final class MissingValues {
    private static final int MAX_LENGTH = 9;
    private static final Set<String> ANYWHERE = Set.of("", "na", "n/a", "nan", "null", "?", "#n/a", "<na>", "\\n");

    /** Among words, these may well be meant: "None" is a class, and "-" a grade. */
    private static final Set<String> AMONG_NUMBERS = Set.of(
            "none", "nil", "missing", "-", "--", "\u2013", "\u2014", ".", "..", "-nan", "nat", "n.a.", "#na", "#null!");

    private MissingValues() {}

    public static boolean isText(String cell) {
        return cell.length() <= MAX_LENGTH && ANYWHERE.contains(cell.toLowerCase(Locale.ROOT));
    }

    public static boolean isNumber(String cell) {
        String spelling = cell.length() <= MAX_LENGTH ? cell.strip().toLowerCase(Locale.ROOT) : cell;
        return ANYWHERE.contains(spelling) || AMONG_NUMBERS.contains(spelling);
    }
}
