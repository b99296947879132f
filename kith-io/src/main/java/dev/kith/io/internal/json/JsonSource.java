package dev.kith.io.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kith.io.internal.cell.CellParser;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.BlockSource;
import dev.kith.io.internal.source.CellKind;
import dev.kith.io.internal.source.ColumnInfo;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.RowCursor;
import dev.kith.io.internal.source.TableSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file of JSON rows. A string is read as a cell of CSV is, and a key that a row lacks is a missing value. */
public final class JsonSource extends BlockSource {
    private final FileContent content;
    private final String place;
    private final JsonOutline outline;
    private final List<ColumnInfo> fields = new ArrayList<>();
    private final CellParser[] parsers;

    public static TableSource open(FileContent content, ReadSettings options) {
        JsonLayout layout = JsonLayout.of(content, options);
        String place = content.name() + (layout.keepsLines() ? ", line " : ", record ");
        TableSource source =
                new JsonSource(layout.rows(), place, new JsonOutline(layout.rows(), place, options.missing()), options);
        source.notes().addAll(layout.notes());
        return source;
    }

    private JsonSource(FileContent content, String place, JsonOutline outline, ReadSettings options) {
        super(content.name(), outline.firstRows, options);
        this.content = content;
        this.outline = outline;
        this.place = place;
        outline.columnOfKey.forEach(
                (key, column) -> fields.add(outline.inferences.get(column).field(key.strip())));
        parsers = TypeInference.parsers(outline.inferences, options, true);
    }

    @Override
    public List<ColumnInfo> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return fields.size() > 1 || !fields.getFirst().name().isEmpty();
    }

    @Override
    protected RowCursor cursor(int[] columns) {
        return new ValueCursor(columns);
    }

    /** Keeps the wanted values of a row as text, since keys may come in any order. */
    private final class ValueCursor implements RowCursor, JsonRows.Visitor {
        private final int[] columns;
        private final Map<String, Integer> wanted = new HashMap<>();
        private final String[] cells = new String[fields.size()];
        private final boolean[] plain = new boolean[fields.size()];
        private @Nullable JsonRows rows;

        ValueCursor(int[] columns) {
            this.columns = columns;
            List<String> keys = List.copyOf(outline.columnOfKey.keySet());
            for (int column : columns) {
                wanted.put(keys.get(column), column);
            }
        }

        @Override
        public void seek(int block) {
            rows = new JsonRows(content, place, outline.blocks.get(block));
        }

        @Override
        public void next() {
            for (int column : columns) {
                cells[column] = "";
                plain[column] = false;
            }
            if (!Objects.requireNonNull(rows).next(this)) {
                throw content.changed();
            }
        }

        @Override
        public void visit(String key, JsonParser value) throws IOException {
            Integer column = wanted.get(key);
            if (column != null) {
                plain[column] = value.currentToken() == JsonToken.VALUE_NUMBER_FLOAT;
                cells[column] = JsonRows.text(value);
            }
        }

        @Override
        public void numbers(int column, double[] into, int at) {
            // JSON's own numbers have a decimal point, whatever the strings around them have.
            if (plain[column] && fields.get(column).kind() == CellKind.NUMBER) {
                into[at] = Double.parseDouble(cells[column].replace("INF", "Infinity"));
            } else {
                parsers[column].parse(cells[column], into, at);
            }
        }

        @Override
        public String text(int column) {
            return cells[column];
        }

        @Override
        public String place() {
            return Objects.requireNonNull(rows).place();
        }
    }
}
