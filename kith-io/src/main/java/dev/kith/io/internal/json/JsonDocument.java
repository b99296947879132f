package dev.kith.io.internal.json;

import dev.kith.io.internal.source.BadCellException;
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
import java.util.function.IntFunction;

/** Finds the rows in a file that is one JSON object: in pandas's layouts, in GeoJSON, or in a list under some key. */
final class JsonDocument {
    /** Each row as an object or an array, and a note on how they were found. */
    record FoundRows(int size, IntFunction<Object> row, ReadNote note) {}

    private final String name;
    private final Map<?, ?> object;
    private final ReadSettings options;

    JsonDocument(String name, Map<?, ?> object, ReadSettings options) {
        this.name = name;
        this.object = object;
        this.options = options;
    }

    /** The rows, or nothing if the object is itself one row. */
    Optional<FoundRows> rows() {
        if (object.get("data") instanceof List<?> data && JsonTree.length(object.get("columns")) > 0) {
            return Optional.of(split(data));
        }
        if (object.get("features") instanceof List<?> features && "FeatureCollection".equals(object.get("type"))) {
            return Optional.of(
                    new FoundRows(features.size(), row -> point(features.get(row)), other("read as GeoJSON")));
        }
        Optional<FoundRows> keyed =
                options.array().isPresent() ? Optional.empty() : new KeyedTable(name, object).rows(options);
        return keyed.isPresent() ? keyed : nested();
    }

    /** pandas's "split": the names of the columns, the index, and a list of rows. */
    private FoundRows split(List<?> data) {
        List<?> columns = JsonTree.items(object.get("columns"));
        List<?> index = JsonTree.items(object.get("index"));
        IntFunction<Object> rows = row -> {
            List<?> cells = JsonTree.items(data.get(row));
            if (cells.size() != columns.size()) {
                throw BadCellException.wrongLength(cells.size(), columns.size()).at(name + ", record " + (row + 1));
            }
            Map<Object, Object> named = new LinkedHashMap<>();
            for (int i = 0; i < cells.size(); i++) {
                if (named.put(columns.get(i).toString(), cells.get(i)) != null) {
                    throw new FormatException(
                            name,
                            "two columns are named "
                                    + MessageText.quote(columns.get(i).toString()));
                }
            }
            return named;
        };
        return new FoundRows(
                data.size(),
                index.size() == data.size() ? KeyedTable.withIndex(index, rows) : rows,
                other("read in pandas's layout \"split\""));
    }

    /** GeoJSON has the longitude first, so the coordinates get names. */
    private Object point(Object feature) {
        List<?> coordinates = JsonTree.items(JsonTree.get(feature, "geometry", "coordinates"));
        if (!"Point".equals(JsonTree.get(feature, "geometry", "type")) || coordinates.size() < 2) {
            throw new FormatException(name, "a feature is not a point");
        }
        Map<Object, Object> row = new LinkedHashMap<>();
        Optional.ofNullable(JsonTree.get(feature, "id")).ifPresent(id -> row.put("id", id));
        if (JsonTree.get(feature, "properties") instanceof Map<?, ?> properties) {
            row.putAll(properties);
        }
        row.put("lat", coordinates.get(1));
        row.put("lon", coordinates.get(0));
        return row;
    }

    /** The one list of objects or arrays, at any depth. */
    private Optional<FoundRows> nested() {
        Map<String, List<?>> lists = new LinkedHashMap<>();
        collect("", object, lists);
        lists.remove("schema.fields"); // pandas's "table"
        // An object with a vector of its own is a row, whatever else it lists.
        boolean hasVector = object.entrySet().stream()
                .anyMatch(entry -> entry.getValue() instanceof JsonTree.NumberList numbers
                        && !entry.getKey().equals("shape")
                        && lists.values().stream().noneMatch(list -> list.size() == numbers.size()));
        if (lists.isEmpty() || (hasVector && options.array().isEmpty())) {
            return Optional.empty();
        }
        String path = options.array()
                .orElse(lists.size() == 1 ? lists.keySet().iterator().next() : "");
        List<?> rows = lists.get(path);
        if (rows == null) {
            throw new FormatException(
                    name, "the JSON holds the lists " + MessageText.list(List.copyOf(lists.keySet())), Remedy.ARRAY);
        }
        List<?> primaryKey = JsonTree.items(JsonTree.get(object, "schema", "primaryKey"));
        List<?> ids = primaryKey.size() == 1
                ? rows.stream()
                        .map(row -> Objects.requireNonNullElse(
                                JsonTree.get(row, primaryKey.getFirst().toString()), JsonTree.NULL))
                        .toList()
                : JsonTree.items(object.get("ids"));
        IntFunction<Object> cells = row -> {
            if (!(rows.get(row) instanceof Map<?, ?> map)) {
                return ids.size() == rows.size() ? Map.of(path, rows.get(row)) : rows.get(row);
            }
            Map<Object, Object> rest = new LinkedHashMap<>(map);
            if (primaryKey.size() == 1) {
                rest.remove(primaryKey.getFirst());
            }
            return rest;
        };
        return Optional.of(new FoundRows(
                rows.size(),
                ids.size() == rows.size() ? KeyedTable.withIndex(ids, cells) : cells,
                other("rows from " + MessageText.quote(path))));
    }

    private static void collect(String path, Map<?, ?> map, Map<String, List<?>> lists) {
        map.forEach((key, value) -> {
            if (value instanceof Map<?, ?> inner) {
                collect(path + key + ".", inner, lists);
            } else if (value instanceof List<?> list
                    && !list.isEmpty()
                    && (list.getFirst() instanceof Map || JsonTree.length(list.getFirst()) >= 0)) {
                lists.put(path + key, list);
            }
        });
    }

    private static ReadNote other(String text) {
        return new ReadNote(ReadNote.Topic.OTHER, text);
    }
}
