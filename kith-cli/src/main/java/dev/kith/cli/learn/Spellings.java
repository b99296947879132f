package dev.kith.cli.learn;

import dev.kith.io.Categories;
import dev.kith.io.Column;
import dev.kith.learn.Labels;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads cells as classes, so that {@code 1} and {@code 1.0} are one class, and so are {@code Yes} and {@code yes}. */
final class Spellings {
    private static final Pattern WHOLE = Pattern.compile("(-?\\d+)[.,]0*");
    private static final Pattern DIGITS = Pattern.compile("-?\\d{1,18}");

    /** With fewer different letters, the case may be the very point, as in the grades A and a or the genes Aa and AA. */
    private static final int LETTERS_OF_A_WORD = 3;

    /** Whole numbers by value, and then all else by text. */
    private static final Comparator<String> ORDER =
            Comparator.comparingLong(Spellings::rank).thenComparing(name -> name);

    private Spellings() {}

    /** A column's classes, each spelled as among the {@code known} ones, or else as it first appears. */
    static Labels<String> classes(Column column, List<String> known) {
        Categories cells = column.categories();
        Set<String> exact = new HashSet<>(known);
        Map<String, String> spellings = new HashMap<>();
        known.forEach(name -> spellings.putIfAbsent(key(name), name));
        List<String> renamed = cells.names().stream()
                .map(name -> exact.contains(name) ? name : spellings.computeIfAbsent(key(name), _ -> name))
                .toList();
        List<String> classes = renamed.stream().distinct().sorted(ORDER).toList();
        Map<String, Integer> places = new HashMap<>();
        classes.forEach(name -> places.put(name, places.size()));
        int[] recoded = renamed.stream()
                .mapToInt(name -> places.getOrDefault(name, Categories.MISSING))
                .toArray();
        return Labels.of(
                classes,
                Arrays.stream(cells.codes())
                        .map(code -> code < 0 ? code : recoded[code])
                        .toArray());
    }

    /** Whether a name is a whole number just as Java would write it. */
    static boolean isInteger(String name) {
        return DIGITS.matcher(name).matches()
                && Long.toString(Long.parseLong(name)).equals(name);
    }

    private static String key(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        boolean word = lower.equals("no")
                || lower.chars().filter(Character::isLetter).distinct().count() >= LETTERS_OF_A_WORD;
        var whole = WHOLE.matcher(name);
        return word ? lower : whole.matches() ? name.substring(0, whole.end(1)) : name;
    }

    private static long rank(String name) {
        int point = name.indexOf('.');
        String whole = point < 0 ? name : name.substring(0, point);
        boolean mayBeNumber = !whole.isEmpty() && whole.charAt(0) <= '9';
        return mayBeNumber && DIGITS.matcher(whole).matches() ? Long.parseLong(whole) : Long.MAX_VALUE;
    }
}
