package dev.kith.io.cell;

import java.util.Locale;
import java.util.Set;

/** The usual spellings of a missing value. */
public final class Missing {
    private static final int LONGEST = 9;
    private static final Set<String> ANYWHERE = Set.of("", "na", "n/a", "nan", "null", "?", "#n/a", "<na>", "\\n");

    /** Among words, these may well be meant: "None" is a class, and "-" a grade. */
    private static final Set<String> AMONG_NUMBERS = Set.of(
            "none", "nil", "missing", "-", "--", "\u2013", "\u2014", ".", "..", "-nan", "nat", "n.a.", "#na", "#null!");

    private Missing() {}

    public static boolean isText(String cell) {
        return cell.length() <= LONGEST && ANYWHERE.contains(cell.toLowerCase(Locale.ROOT));
    }

    public static boolean isNumber(String cell) {
        String spelling = cell.length() <= LONGEST ? cell.strip().toLowerCase(Locale.ROOT) : cell;
        return ANYWHERE.contains(spelling) || AMONG_NUMBERS.contains(spelling);
    }
}
