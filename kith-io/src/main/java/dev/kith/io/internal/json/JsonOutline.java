package dev.kith.io.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.Encodings;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadLimits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a first pass finds out about JSON rows: their keys, the type of each key's values, and where blocks start. */
final class JsonOutline {
    private static final int BLOCK_BYTES = 1 << 19;
    private static final int SAMPLED_CHARACTERS = 1 << 16;
    private static final int ENOUGH_VALUES = 16;
    private static final int HEAD_BYTES = 256;

    final Map<String, Integer> columnOfKey = new LinkedHashMap<>();
    final List<TypeInference> inferences = new ArrayList<>();
    final List<JsonRows.Start> blocks = new ArrayList<>();
    final int[] firstRows;

    private final JsonRows rows;
    private final MissingValues missing;
    private long sampled;

    JsonOutline(FileContent content, String place, MissingValues missing) {
        this.missing = missing;
        rows = new JsonRows(content, place, firstRow(content));
        JsonRows.Visitor visitor = this::sample;
        IntStream.Builder starts = IntStream.builder();
        int size = 0;
        for (; rows.next(visitor); size = ReadLimits.checkRows(content.name(), size + 1L)) {
            JsonRows.Start start = rows.start();
            if (blocks.isEmpty() || start.offset() - blocks.getLast().offset() >= BLOCK_BYTES) {
                // Each block adds a few rows to the sample, so that it covers the whole file.
                sampled = blocks.isEmpty() ? sampled : SAMPLED_CHARACTERS - 1;
                blocks.add(start);
                starts.add(size);
            }
        }
        firstRows = starts.add(size).build().toArray();
        if (columnOfKey.isEmpty()) {
            throw new FormatException(content.name(), "there are no rows");
        }
    }

    /** An array holds rows if it opens with an object or an array, and otherwise is the first of them. */
    private static JsonRows.Start firstRow(FileContent content) {
        int mark = Encodings.markLength(content);
        String head = content.head(HEAD_BYTES);
        Matcher opening =
                Pattern.compile("\\s*\\[(?=\\s*[\\[{\\]])").matcher(head).region(mark, head.length());
        return opening.lookingAt()
                ? new JsonRows.Start(opening.end(), opening.group().lines().count(), true)
                : new JsonRows.Start(mark, 1, false);
    }

    private void sample(String key, JsonParser value) throws IOException {
        Integer column = columnOfKey.get(key);
        if (column == null) {
            column = inferences.size();
            ReadLimits.checkColumns(rows.place(), column + 1L);
            columnOfKey.put(key, column);
            inferences.add(new TypeInference(missing));
        }
        TypeInference inference = inferences.get(column);
        if (sampled < SAMPLED_CHARACTERS || inference.filled() < ENOUGH_VALUES) {
            boolean string = value.currentToken() == JsonToken.VALUE_STRING;
            String text = JsonRows.text(value);
            inference.add(text, string);
            sampled += text.length();
        }
    }
}
