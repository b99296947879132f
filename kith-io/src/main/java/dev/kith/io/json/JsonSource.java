package dev.kith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kith.io.Column;
import dev.kith.io.ReadOptions;
import dev.kith.io.cell.Spelling;
import dev.kith.io.cell.Survey;
import dev.kith.io.source.Content;
import dev.kith.io.source.Cursor;
import dev.kith.io.source.Field;
import dev.kith.io.source.ScannedSource;
import dev.kith.io.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file of JSON rows. A string is read as a cell of CSV is, and a key that a row lacks is a missing value. */
public final class JsonSource extends ScannedSource {
    private final Content content;
    private final Outline outline;
    private final List<Field> fields = new ArrayList<>();
    private final Spelling[] spellings;

    public static Source open(Content content, ReadOptions options) {
        return new JsonSource(content, new Outline(content), options);
    }

    private JsonSource(Content content, Outline outline, ReadOptions options) {
        super(outline.firstRows, options);
        this.content = content;
        this.outline = outline;
        outline.columnOfKey.forEach(
                (key, column) -> fields.add(outline.surveys.get(column).field(key.strip())));
        spellings = Survey.spellings(outline.surveys, options, true);
    }

    @Override
    public String name() {
        return content.name();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean named() {
        return fields.size() > 1 || !fields.getFirst().name().isEmpty();
    }

    @Override
    protected Cursor cursor(int[] columns) {
        return new ValueCursor(columns);
    }

    /** Keeps the wanted values of a row as text, since keys may come in any order. */
    private final class ValueCursor implements Cursor, JsonRows.Visitor {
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
            rows = new JsonRows(content, outline.blocks.get(block));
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
            if (plain[column] && fields.get(column).kind() == Column.Kind.NUMBER) {
                into[at] = Double.parseDouble(cells[column].replace("INF", "Infinity"));
            } else {
                spellings[column].parse(cells[column], into, at);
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
