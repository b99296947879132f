package dev.kith.io.internal.cell;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses dates such as 2024-02-01T09:30Z, 1.2.2024, 02/01/24 9:30 PM, 1-Feb-2024 and February 1, 2024. */
public final class DateParser {
    private static final double SECONDS_A_DAY = 86_400;
    private static final int CENTURY_PIVOT = 69;
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");
    private static final Pattern DATE = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
                    + "(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ]) ?(\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ] ?(\\d{1,4})"
                    + "(?:(?:t|,? )(\\d{1,2}):(\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([-+])(\\d\\d):?(\\d\\d)?)?)?");

    private DateParser() {}

    /** The days since 1970 in UTC, or NaN if the cell is no date. The order counts only if the year is last. */
    public static double parse(String cell, boolean dayFirst) {
        Matcher parts = DATE.matcher(cell.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Double.NaN;
        }
        String first = parts.group(1);
        String second = parts.group(3);
        String third = parts.group(4);
        try {
            if (first.length() == 4 && !isWord(first)) {
                return days(first, second, third) + dayFraction(parts);
            }
            boolean monthFirst = isWord(first) || (!isWord(second) && !dayFirst);
            return days(third, monthFirst ? first : second, monthFirst ? second : first) + dayFraction(parts);
        } catch (DateTimeException | NumberFormatException _) {
            return Double.NaN;
        }
    }

    private static double days(String year, String month, String day) {
        int number = Integer.parseInt(year);
        if (year.length() == 2) {
            number += number < CENTURY_PIVOT ? 2000 : 1900;
        } else if (year.length() != 4) {
            return Double.NaN;
        }
        return (double)
                LocalDate.of(number, month(month), Integer.parseInt(day)).toEpochDay();
    }

    private static int month(String text) {
        for (int month = 0; month < MONTHS.size(); month++) {
            if (MONTHS.get(month).startsWith(text)) {
                return month + 1;
            }
        }
        return Integer.parseInt(text);
    }

    private static double dayFraction(Matcher parts) {
        int hour = (int) number(parts.group(5));
        if (parts.group(8) != null) {
            hour = hour % 12 + (parts.group(8).equals("pm") ? 12 : 0);
        }
        double seconds = LocalTime.of(hour, (int) number(parts.group(6))).toSecondOfDay() + number(parts.group(7));
        double offset = 3600 * number(parts.group(10)) + 60 * number(parts.group(11));
        return (seconds + ("-".equals(parts.group(9)) ? offset : -offset)) / SECONDS_A_DAY;
    }

    private static double number(@Nullable String digits) {
        return digits == null ? 0 : Double.parseDouble(digits);
    }

    private static boolean isWord(String part) {
        return Character.isLetter(part.charAt(0));
    }
}
