package dev.kith.learn.diagnose;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Figures and lists as a finding's sentences give them. */
final class FindingText {
    private static final int NAMED = 5;

    private FindingText() {}

    /** A percentage that reads as 0 or 100 only if it is. */
    static String percent(double share) {
        double percent = 100 * share;
        if (percent > 0 && percent < 0.1) {
            return "under 0.1%";
        }
        if (percent > 99.9 && percent < 100) {
            return "over 99.9%";
        }
        boolean nearAnEnd = (percent > 0 && percent < 2) || (percent > 98 && percent < 100);
        return String.format(Locale.ROOT, nearAnEnd ? "%.1f%%" : "%.0f%%", percent);
    }

    static String score(double value) {
        return String.format(Locale.ROOT, "%.3f", value);
    }

    /** Three significant digits. */
    static String rough(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return Math.abs(rounded.scale()) > 9 ? rounded.toString() : rounded.toPlainString();
    }

    static String count(int count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Such as "1 row" and "1,200 rows". */
    static String count(int count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as "'a', 'b' and 'c'", cut short if there are many. */
    static String list(List<String> names) {
        List<String> quoted =
                names.stream().limit(NAMED).map(name -> "'" + name + "'").toList();
        if (names.size() > NAMED) {
            return String.join(", ", quoted) + " and " + count(names.size() - NAMED, "other");
        }
        return names.size() == 1
                ? quoted.getFirst()
                : String.join(", ", quoted.subList(0, quoted.size() - 1)) + " and " + quoted.getLast();
    }
}
