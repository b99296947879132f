package dev.kith.io;

import dev.kith.io.internal.source.MessageText;
import dev.kith.io.note.Remedy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules that give each column of a table its role. */
final class FeatureSelector {
    private final Table table;
    private final Roles roles;
    private final ColumnLookup names;
    private final @Nullable Column id;
    private final @Nullable Column target;
    private final Set<Column> ignored = new HashSet<>();
    private final Set<Column> categories = new HashSet<>();

    FeatureSelector(Table table, Roles roles) {
        this.table = table;
        this.roles = roles;
        names = new ColumnLookup(table);
        target = roles.target == null ? null : names.require(roles.target);
        for (String name : roles.ignored) {
            ignored.add(names.require(name));
        }
        for (String name : roles.categories) {
            categories.add(names.require(name));
        }
        id = roles.id == null ? KeyColumns.findId(table, ignored) : names.require(roles.id);
    }

    Features choose() {
        List<Column> numeric = new ArrayList<>();
        List<Column> categorical = new ArrayList<>();
        for (Column column : roles.columns.isEmpty() ? found() : named()) {
            (isCategorical(column) ? categorical : numeric).add(column);
        }
        if (numeric.isEmpty() && categorical.isEmpty()) {
            throw table.refuseFeatures(
                    table.size() == 0
                            ? "there are no rows"
                            : "no numeric column is left to use among " + MessageText.list(table.columns()),
                    false);
        }
        if (roles.coordinates) {
            return new Features(table, CoordinateColumns.choose(table, numeric), List.of(), id, target);
        }
        return new Features(table, numeric, categorical, id, target);
    }

    private boolean isCategorical(Column column) {
        return categories.contains(column)
                || (roles.prediction && (column.kind() == Column.Kind.TEXT || column.holdsCodes()));
    }

    private Set<Column> named() {
        Set<Column> columns = new LinkedHashSet<>();
        for (String name : roles.columns) {
            Column column = names.require(name);
            if (column.equals(target)) {
                throw table.refuse("column " + column + " is the target, so it cannot be a feature too");
            }
            if (!columns.add(column)) {
                throw table.refuse("column " + column + " is named twice as a feature");
            }
        }
        columns.removeAll(ignored);
        return columns;
    }

    private List<Column> found() {
        List<Column> vectors = new ArrayList<>();
        List<Column> features = new ArrayList<>();
        for (Column column : table.columns()) {
            if (column.equals(id)
                    || column.equals(target)
                    || ignored.contains(column)
                    || (KeyColumns.isKey(column) && !categories.contains(column))) {
                continue;
            }
            if (column.kind() == Column.Kind.VECTOR) {
                vectors.add(column);
            } else if (column.kind() == Column.Kind.NUMBER
                    || categories.contains(column)
                    || (roles.prediction && column.kind() == Column.Kind.TEXT && !column.field.empty())) {
                features.add(column);
            }
        }
        // A number beside an embedding, such as a year or a price, would swamp its distances.
        if (!vectors.isEmpty() && !(roles.coordinates && features.size() > 1)) {
            if (vectors.size() > 1 && table.hasHeader()) {
                throw table.refuse("columns " + MessageText.list(vectors) + " all hold vectors", Remedy.COLUMNS);
            }
            return vectors;
        }
        if (roles.prediction && !roles.coordinates) {
            features.removeIf(
                    column -> isCategorical(column) && !categories.contains(column) && KeyColumns.holdsNames(column));
            Set<Column> counters = KeyColumns.counters(
                    table,
                    features.stream().filter(column -> !isCategorical(column)).toList());
            if (counters.size() < features.size()) {
                features.removeAll(counters);
            }
        }
        return features;
    }
}
