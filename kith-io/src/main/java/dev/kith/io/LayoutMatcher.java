package dev.kith.io;

import dev.kith.io.internal.source.MessageText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the features of a {@link Layout} in a table of queries or new rows. */
final class LayoutMatcher {
    private final Table table;
    private final Layout layout;
    private final ColumnLookup names;
    private final @Nullable Column id;
    private final @Nullable Column target;

    LayoutMatcher(Table table, Layout layout) {
        this.table = table;
        this.layout = layout;
        names = new ColumnLookup(table);
        Column sameId = namesake(layout.id);
        id = sameId == null ? KeyColumns.findId(table, Set.of()) : sameId;
        target = namesake(layout.target);
    }

    Features match() {
        if (layout.named && table.hasHeader()) {
            return byName();
        }
        if (!table.hasHeader() && table.columns().size() == layout.columns && fitsInPlace()) {
            return assign(layout.features.stream()
                    .map(feature -> table.columns().get(feature.position()))
                    .toList());
        }
        return byPosition();
    }

    private @Nullable Column namesake(String name) {
        return name.isEmpty() || !table.hasHeader() ? null : names.find(name).orElse(null);
    }

    private Features byName() {
        List<Column> columns = new ArrayList<>();
        for (Layout.Feature feature : layout.features) {
            Optional<Column> column = names.find(feature.name());
            if (column.isEmpty()) {
                column = CoordinateColumns.synonym(table, feature.name());
            }
            if (column.isEmpty()) {
                // A lone vector is the same features under any name, and spread over columns too.
                if ((layout.features.size() == 1 && feature.kind() == Column.Kind.VECTOR) || hasOnlyVector()) {
                    return byPosition();
                }
                throw names.missing(feature.name());
            }
            columns.add(column.get());
        }
        return assign(columns);
    }

    private boolean hasOnlyVector() {
        return table.columns().stream().anyMatch(column -> column.kind() == Column.Kind.VECTOR)
                && table.columns().stream()
                        .allMatch(column -> column.kind() != Column.Kind.NUMBER || KeyColumns.isKey(column));
    }

    /** Whether the columns at the features' own places could be those features. */
    private boolean fitsInPlace() {
        return layout.features.stream()
                .allMatch(feature -> table.columns().get(feature.position()).width() == feature.width());
    }

    private Features byPosition() {
        List<Column> all = table.columns();
        if (!table.hasHeader() && all.size() == layout.features.size() && Features.dimensions(all) == widths()) {
            return assign(all);
        }
        if (table.source.isFlatArray() && table.size() == layout.dimensions()) {
            return Features.onePoint(table);
        }
        Features found = table.features(Roles.SEARCH.withId(id == null ? null : id.name()));
        long dimensions = Features.dimensions(found.numeric());
        if (dimensions != layout.dimensions() || widths() != layout.dimensions()) {
            throw table.refuseFeatures(
                    "the rows have " + MessageText.count(dimensions, "number") + ", but the data has "
                            + MessageText.count(widths(), "feature") + (layout.named ? ": " + layout : ""),
                    Byte.SIZE * dimensions == widths());
        }
        return found;
    }

    private long widths() {
        return layout.features.stream().mapToLong(Layout.Feature::width).sum();
    }

    private Features assign(List<Column> columns) {
        List<Column> numeric = new ArrayList<>();
        List<Column> categorical = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Layout.Feature feature = layout.features.get(i);
            Column column = columns.get(i);
            if (column.width() != feature.width() && table.size() > 0) {
                throw table.refuseFeatures(
                        "column " + column + " has " + MessageText.count(column.width(), "number")
                                + " a row, but the data's has " + feature.width(),
                        Byte.SIZE * column.width() == feature.width());
            }
            boolean asDates = feature.kind() == Column.Kind.DATE;
            if (feature.kind() != Column.Kind.TEXT
                    && !column.field.empty()
                    && asDates != (column.kind() == Column.Kind.DATE)) {
                throw table.refuse(
                        "column " + column + (asDates ? " must" : " must not") + " hold dates, to match the data");
            }
            (feature.kind() == Column.Kind.TEXT ? categorical : numeric).add(column);
        }
        return new Features(table, numeric, categorical, id, target);
    }
}
