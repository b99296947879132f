package dev.kith.io.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.kith.io.DataException;
import dev.kith.io.cell.Survey;
import dev.kith.io.source.Content;
import dev.kith.io.source.Encodings;
import dev.kith.io.source.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a first pass finds out about JSON rows: their keys, a survey of each key's values, and where blocks start. */
final class Outline {
    private static final int BLOCK_BYTES = 1 << 19;
    private static final int SURVEYED_CHARACTERS = 1 << 16;
    private static final int ENOUGH_VALUES = 16;
    private static final int HEAD_BYTES = 256;

    final Map<String, Integer> columnOfKey = new LinkedHashMap<>();
    final List<Survey> surveys = new ArrayList<>();
    final List<JsonRows.Start> blocks = new ArrayList<>();
    final int[] firstRows;

    private final JsonRows rows;
    private long surveyed;

    Outline(Content content) {
        rows = new JsonRows(content, firstRow(content));
        JsonRows.Visitor visitor = this::survey;
        IntStream.Builder starts = IntStream.builder();
        int size = 0;
        for (; rows.next(visitor); size = Limits.checkRows(content.name(), size + 1L)) {
            JsonRows.Start start = rows.start();
            if (blocks.isEmpty() || start.offset() - blocks.getLast().offset() >= BLOCK_BYTES) {
                // Each block adds a few rows to the survey, so that it covers the whole file.
                surveyed = blocks.isEmpty() ? surveyed : SURVEYED_CHARACTERS - 1;
                blocks.add(start);
                starts.add(size);
            }
        }
        firstRows = starts.add(size).build().toArray();
        if (columnOfKey.isEmpty()) {
            throw new DataException(content.name(), "there are no rows");
        }
        if (size == 1 && columnOfKey.keySet().stream().allMatch(key -> key.matches(".*\\.\\d+"))) {
            throw new DataException(
                    content.name(), "the JSON holds columns, not rows; write it with orient=\"records\"");
        }
    }

    /** An array holds rows if it opens with an object or an array, and otherwise is the first of them. */
    private static JsonRows.Start firstRow(Content content) {
        int mark = Encodings.markLength(content);
        String head = content.head(HEAD_BYTES);
        Matcher opening =
                Pattern.compile("\\s*\\[(?=\\s*[\\[{\\]])").matcher(head).region(mark, head.length());
        return opening.lookingAt()
                ? new JsonRows.Start(opening.end(), opening.group().lines().count(), true)
                : new JsonRows.Start(mark, 1, false);
    }

    private void survey(String key, JsonParser value) throws IOException {
        Integer column = columnOfKey.get(key);
        if (column == null) {
            column = surveys.size();
            Limits.checkColumns(rows.place(), column + 1L);
            columnOfKey.put(key, column);
            surveys.add(new Survey());
        }
        Survey survey = surveys.get(column);
        if (surveyed < SURVEYED_CHARACTERS || survey.filled() < ENOUGH_VALUES) {
            String text = JsonRows.text(value);
            survey.add(text);
            surveyed += text.length();
        }
    }
}
