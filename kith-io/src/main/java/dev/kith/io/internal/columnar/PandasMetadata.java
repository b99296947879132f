package dev.kith.io.internal.columnar;

import dev.kith.io.internal.json.JsonTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What pandas notes beside a table, and the column types do not show.
 *
 * @param index the columns that hold its index
 * @param opaque the columns of durations and periods, which are stored as plain integers
 */
public record PandasMetadata(List<String> index, Set<String> opaque) {
    public static PandasMetadata parse(String json) throws IOException {
        List<String> index = new ArrayList<>();
        Set<String> opaque = new HashSet<>();
        if (!json.isEmpty() && JsonTree.parse(json) instanceof Map<?, ?> metadata) {
            for (Object level : JsonTree.items(metadata.get("index_columns"))) {
                if (level instanceof String name) {
                    index.add(name);
                }
            }
            for (Object item : JsonTree.items(metadata.get("columns"))) {
                if (item instanceof Map<?, ?> column
                        && String.valueOf(column.get("numpy_type")).matches("(timedelta|period|duration).*")) {
                    opaque.add(String.valueOf(column.get("field_name")));
                }
            }
        }
        return new PandasMetadata(index, opaque);
    }
}
