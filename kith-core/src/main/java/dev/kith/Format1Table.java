package dev.kith;

import dev.kith.internal.attribute.RecordWriter;
import dev.kith.internal.attribute.RowRecords;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.segment.LiveIndex;
import dev.kith.internal.segment.RowIds;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.StoredTexts;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Turns the text ids and cells that format 1 kept beside an index into the keys and attributes of its rows. */
final class Format1Table {
    private static final String ROWS = "table/rows";
    private static final String IDS = "table/ids";
    private static final String CELLS = "table/cells/";

    private record Column(String name, List<String> cells, Function<String, Spelled> type) {}

    private Format1Table() {}

    /** Does nothing to a file that has no such table. Otherwise it takes the table out of the file's own sections. */
    static void migrate(Map<String, MemorySegment> own, LiveIndex index) {
        if (!own.containsKey(ROWS)) {
            return;
        }
        Sections table = new Sections();
        own.forEach(table::put);
        long[] ids = table.segment(ROWS).toArray(Layouts.LONG);
        List<String> keys = table.has(IDS) ? new StoredTexts(table.segment(IDS)) : null;
        List<Column> columns = columns(table);
        Set<String> shadowed = keys == null ? Set.of() : shadowed(ids, keys);
        index.label(id -> {
            int row = Arrays.binarySearch(ids, id);
            if (row < 0) {
                return RowRecords.EMPTY;
            }
            String key = keys == null ? null : keys.get(row);
            boolean isOwnNumber =
                    shadowed.contains(Long.toString(id)) && Long.toString(id).equals(key);
            RecordWriter record = new RecordWriter(isOwnNumber ? null : key);
            for (Column column : columns) {
                Spelled cell = column.type.apply(column.cells.get(row));
                record.addSpelled(column.name, cell.value(), cell.text());
            }
            return record.bytes();
        });
        own.keySet().removeIf(name -> name.equals(ROWS) || name.equals(IDS) || name.startsWith(CELLS));
    }

    /**
     * The keys that are also another row's id. A row that the library had added was listed under its id even then, and
     * goes on without a key, since no two rows may have the same.
     */
    private static Set<String> shadowed(long[] ids, List<String> keys) {
        Set<String> shadowed = new HashSet<>();
        for (int row = 0; row < ids.length; row++) {
            long own = ids[row];
            String key = keys.get(row);
            RowIds.parse(key).stream()
                    .filter(id -> id != own)
                    .mapToInt(id -> Arrays.binarySearch(ids, id))
                    .filter(other -> other >= 0 && keys.get(other).equals(key))
                    .forEach(_ -> shadowed.add(key));
        }
        return shadowed;
    }

    private static List<Column> columns(Sections table) {
        List<Column> columns = new ArrayList<>();
        if (table.has("table/columns")) {
            List<String> names = new StoredTexts(table.segment("table/columns"));
            List<String> kinds = new StoredTexts(table.segment("table/kinds"));
            for (int i = 0; i < names.size(); i++) {
                List<String> cells = new StoredTexts(table.segment(CELLS + i));
                columns.add(new Column(
                        names.get(i), cells, Spelled.reader(kinds.get(i).equals("number"), cells)));
            }
        }
        return columns;
    }
}
