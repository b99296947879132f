package dev.kith.learn.table;

import dev.kith.io.Categories;
import dev.kith.io.Column;
import dev.kith.learn.Labels;
import dev.kith.learn.internal.prepare.Spellings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column's cells as classes.
 *
 * @param merges for each class that had several spellings, all of them, beginning with the one that it took
 */
record ColumnClasses(Column column, Labels<String> labels, List<List<String>> merges) {
    private static final Pattern DIGITS = Pattern.compile("-?\\d{1,18}");
    private static final int MAX_NAMED_MERGES = 10;

    /** Whole numbers by value, and then all else by text. */
    private static final Comparator<String> ORDER =
            Comparator.comparingLong(ColumnClasses::rank).thenComparing(name -> name);

    /**
     * Reads a column. A class is spelled as among the {@code known} ones, or else in its commonest way.
     *
     * @param merges whether spellings with the same {@link Spellings#key} are one class
     */
    static ColumnClasses of(Column column, List<String> known, boolean merges) {
        Categories cells = column.categories();
        List<String> names = cells.names();
        int[] counts = new int[names.size() + 1];
        IntStream.of(cells.codes()).forEach(code -> counts[code + 1]++);
        UnaryOperator<String> key = merges ? Spellings::key : UnaryOperator.identity();
        Map<String, List<String>> spellings = new LinkedHashMap<>();
        known.forEach(name -> spellings.putIfAbsent(key.apply(name), new ArrayList<>(List.of(name))));
        Set<String> exact = new HashSet<>(known);
        String[] renamed = names.toArray(String[]::new);
        IntStream.range(0, names.size())
                .filter(code -> !exact.contains(names.get(code)))
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(code -> -counts[code + 1])
                        .thenComparing(names::get))
                .forEach(code -> {
                    List<String> alike = spellings.computeIfAbsent(key.apply(names.get(code)), _ -> new ArrayList<>());
                    alike.add(names.get(code));
                    renamed[code] = alike.getFirst();
                });
        List<String> classes = Stream.of(renamed).distinct().sorted(ORDER).toList();
        Map<String, Integer> places = new HashMap<>();
        classes.forEach(name -> places.put(name, places.size()));
        int[] recoded = Stream.of(renamed)
                .mapToInt(name -> places.getOrDefault(name, Categories.MISSING))
                .toArray();
        return new ColumnClasses(
                column,
                Labels.of(
                        classes,
                        IntStream.of(cells.codes())
                                .map(code -> code < 0 ? code : recoded[code])
                                .toArray()),
                spellings.values().stream().filter(alike -> alike.size() > 1).toList());
    }

    Optional<DatasetNote> note() {
        if (merges.isEmpty()) {
            return Optional.empty();
        }
        String named = merges.stream()
                .limit(MAX_NAMED_MERGES)
                .map(alike -> "'" + String.join("' and '", alike.subList(1, alike.size())) + "' as '" + alike.getFirst()
                        + "'")
                .collect(Collectors.joining(", "));
        String rest = merges.size() > MAX_NAMED_MERGES ? ", and " + (merges.size() - MAX_NAMED_MERGES) + " more" : "";
        return Optional.of(
                new DatasetNote(DatasetNote.Topic.SPELLINGS, "In column " + column.name() + ", read " + named + rest));
    }

    private static long rank(String name) {
        int point = name.indexOf('.');
        String whole = point < 0 ? name : name.substring(0, point);
        boolean mayBeNumber = !whole.isEmpty() && whole.charAt(0) <= '9';
        return mayBeNumber && DIGITS.matcher(whole).matches() ? Long.parseLong(whole) : Long.MAX_VALUE;
    }
}
