package dev.kith.io;

import dev.kith.io.internal.source.MessageText;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks up a table's columns by name. An exact match wins; otherwise letter case and padding do not count. */
final class ColumnLookup {
    private final Table table;
    private @Nullable Map<String, List<Column>> columnsOfKey;

    ColumnLookup(Table table) {
        this.table = table;
    }

    Optional<Column> find(String name) {
        List<Column> alike = alike(name);
        if (alike.size() > 1) {
            List<Column> exact = alike.stream()
                    .filter(column -> column.name().equals(name.strip()))
                    .toList();
            if (exact.size() != 1) {
                throw table.refuse(
                        alike.size() + " columns are named " + MessageText.quote(name) + "; rename all but one");
            }
            alike = exact;
        }
        return alike.isEmpty() ? Optional.empty() : Optional.of(alike.getFirst());
    }

    Column require(String name) {
        Optional<Column> column = find(name);
        if (column.isEmpty()) {
            throw missing(name);
        }
        return column.get();
    }

    DataException missing(String name) {
        String columns = table.hasHeader()
                ? "the columns are " + MessageText.list(table.columns())
                : "there is no header, so the columns are numbered from 1 to "
                        + table.columns().size();
        return table.refuse("there is no column " + MessageText.quote(name) + "; " + columns);
    }

    private List<Column> alike(String name) {
        if (columnsOfKey == null) {
            columnsOfKey = new HashMap<>();
            for (Column column : table.columns()) {
                columnsOfKey
                        .computeIfAbsent(key(column.name()), _ -> new ArrayList<>())
                        .add(column);
            }
        }
        return columnsOfKey.getOrDefault(key(name), List.of());
    }

    private static String key(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
