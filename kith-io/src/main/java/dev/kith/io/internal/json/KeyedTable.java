package dev.kith.io.internal.json;

import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.json.JsonDocument.FoundRows;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.note.ReadNote;
import dev.kith.io.note.Remedy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A JSON object whose values are all lists of one length, or all objects with the same keys. Its own keys name either
 * columns or rows, and the two layouts can look alike.
 */
final class KeyedTable {
    private final String name;
    private final List<?> outer;
    /** The inner keys, or the positions in the lists. */
    private final List<?> inner;

    private final List<?> values;
    private final boolean lists;

    KeyedTable(String name, Map<?, ?> object) {
        this.name = name;
        outer = List.copyOf(object.keySet());
        values = List.copyOf(object.values());
        Object first = values.isEmpty() ? JsonTree.NULL : values.getFirst();
        lists = JsonTree.length(first) > 0;
        inner = first instanceof Map<?, ?> map
                ? List.copyOf(map.keySet())
                : IntStream.range(0, JsonTree.length(first)).boxed().toList();
    }

    /** Adds an index to rows that are objects, unless it only counts them. It is the id, unless they have one. */
    static IntFunction<Object> withIndex(List<?> index, IntFunction<Object> rows) {
        if (IntStream.range(0, index.size())
                .allMatch(row -> index.get(row).toString().equals(Integer.toString(row)))) {
            return rows;
        }
        return row -> {
            Map<?, ?> cells = (Map<?, ?>) rows.apply(row);
            Map<Object, Object> indexed = new LinkedHashMap<>();
            indexed.put(
                    cells.keySet().stream().anyMatch(key -> key.toString().equalsIgnoreCase("id")) ? "index" : "id",
                    index.get(row));
            indexed.putAll(cells);
            return indexed;
        };
    }

    Optional<FoundRows> rows(ReadSettings options) {
        if (!isTable()) {
            return Optional.empty();
        }
        if (options.keysAreRows().orElseGet(this::keysAreRows)) {
            IntFunction<Object> row = i -> lists ? Map.of("vector", values.get(i)) : values.get(i);
            return Optional.of(new FoundRows(
                    outer.size(),
                    withIndex(outer, row),
                    new ReadNote(ReadNote.Topic.ORIENT, "the JSON's keys taken as rows")));
        }
        List<List<?>> columns =
                IntStream.range(0, outer.size()).<List<?>>mapToObj(this::cells).toList();
        IntFunction<Object> row = i -> {
            Map<Object, Object> named = new LinkedHashMap<>();
            for (int column = 0; column < outer.size(); column++) {
                named.put(
                        outer.get(column).equals("ids") && !outer.contains("id") ? "id" : outer.get(column),
                        columns.get(column).get(i));
            }
            return named;
        };
        return Optional.of(new FoundRows(
                inner.size(),
                withIndex(inner, row),
                new ReadNote(ReadNote.Topic.ORIENT, "the JSON's keys taken as columns")));
    }

    private boolean isTable() {
        if (lists) {
            return outer.size() > 1 && values.stream().allMatch(value -> JsonTree.length(value) == inner.size());
        }
        Set<?> keys = Set.copyOf(inner);
        return !inner.isEmpty()
                && (outer.size() > 1 || areNumbers(outer) || areNumbers(inner))
                && values.stream()
                        .allMatch(value ->
                                value instanceof Map<?, ?> map && map.keySet().equals(keys));
    }

    /** A column has cells of one type, and pandas numbers rows by default. Failing those, a table is taller than wide. */
    private boolean keysAreRows() {
        // One stray word makes one line mixed in either direction, so the first and the last must both be.
        if (!values.stream().allMatch(JsonTree.NumberList.class::isInstance)) {
            List<List<?>> cells = IntStream.range(0, outer.size())
                    .<List<?>>mapToObj(this::cells)
                    .toList();
            if (isMixed(cells.getFirst().stream()) && isMixed(cells.getLast().stream())) {
                return true;
            }
            if (isMixed(cells.stream().map(List::getFirst))
                    && isMixed(cells.stream().map(List::getLast))) {
                return false;
            }
        }
        if (outer.contains("id") || inner.contains("id")) {
            return inner.contains("id");
        }
        if (!lists && areNumbers(outer) != areNumbers(inner) && (areNumbers(inner) || outer.size() > inner.size())) {
            return areNumbers(outer);
        }
        if (!lists && outer.size() < inner.size()) {
            return false;
        }
        throw new FormatException(
                name, "the JSON's keys " + MessageText.list(outer) + " could name rows or columns", Remedy.ORIENT);
    }

    private List<?> cells(int key) {
        return values.get(key) instanceof Map<?, ?> map
                ? inner.stream()
                        .map(label -> Objects.requireNonNull(map.get(label)))
                        .toList()
                : JsonTree.items(values.get(key));
    }

    private static boolean isMixed(Stream<?> cells) {
        return cells.filter(cell -> !cell.equals(JsonTree.NULL))
                        .map(cell -> JsonTree.length(cell) >= 0 ? List.class : cell.getClass())
                        .distinct()
                        .count()
                > 1;
    }

    private static boolean areNumbers(List<?> keys) {
        return keys.stream().allMatch(key -> PlainNumbers.isNumber(key.toString()));
    }
}
