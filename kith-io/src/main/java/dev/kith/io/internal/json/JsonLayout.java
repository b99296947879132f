package dev.kith.io.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.kith.io.internal.cell.TypeInference;
import dev.kith.io.internal.source.Encodings;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MissingValues;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.note.ReadNote;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A JSON file as plain rows. A file of embedding responses, or one object that holds a whole table, is converted.
 *
 * @param keepsLines whether each row is on its original line
 */
record JsonLayout(FileContent rows, boolean keepsLines, List<ReadNote> notes) {
    /** One object is held in memory. */
    private static final long MAX_OBJECT_BYTES = 1L << 30;

    static JsonLayout of(FileContent content, ReadSettings options) {
        JsonLayout plain = new JsonLayout(content, true, List.of());
        try (JsonParser parser = parser(content)) {
            boolean array = parser.nextToken() == JsonToken.START_ARRAY;
            if ((array ? parser.nextToken() : parser.currentToken()) != JsonToken.START_OBJECT) {
                return array && parser.currentToken() == JsonToken.START_ARRAY && isMixed(JsonTree.read(parser))
                        ? new JsonLayout(numberedCells(content), false, List.of())
                        : plain;
            }
            parser.skipChildren();
            if (parser.currentLocation().getByteOffset() > MAX_OBJECT_BYTES) {
                throw new FormatException(
                        content.name(), "one JSON object is larger than the limit of 1 GiB; write JSON Lines");
            }
            boolean alone = !array && parser.nextToken() == null;
            Map<?, ?> first = firstObject(content);
            if (EmbeddingResponses.isResponse(first)) {
                return new JsonLayout(
                        responses(content),
                        true,
                        List.of(new ReadNote(ReadNote.Topic.OTHER, "read as embedding responses")));
            }
            return alone ? document(content, first, options).orElse(plain) : plain;
        } catch (IOException _) {
            return plain; // reading the rows meets the same fault, and names its line
        }
    }

    private static Optional<JsonLayout> document(FileContent content, Map<?, ?> object, ReadSettings options) {
        JsonDocument document = new JsonDocument(content.name(), object, options);
        return document.rows()
                .map(rows -> new JsonLayout(
                        content.deriveText(out -> {
                            for (int row = 0; row < rows.size(); row++) {
                                JsonTree.write(rows.row().apply(row), out);
                                out.write('\n');
                            }
                        }),
                        false,
                        List.of(rows.note())));
    }

    /** Whether a row has words among other cells, as in pandas's layout "values", and so is no vector. */
    private static boolean isMixed(Object row) {
        List<?> cells = JsonTree.items(row);
        return cells.stream()
                        .anyMatch(cell -> cell instanceof String text
                                && !TypeInference.isNumeric(text)
                                && !MissingValues.USUAL.isNumber(text))
                && !cells.stream().allMatch(String.class::isInstance);
    }

    /** Turns each array of an array into an object with the keys 1, 2, 3. */
    private static FileContent numberedCells(FileContent content) {
        return content.deriveText(out -> {
            try (JsonParser parser = parser(content)) {
                parser.nextToken();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    Map<String, Object> row = new LinkedHashMap<>();
                    JsonTree.items(JsonTree.read(parser))
                            .forEach(cell -> row.put(Integer.toString(row.size() + 1), cell));
                    JsonTree.write(row, out);
                    out.write('\n');
                }
            } catch (JsonProcessingException e) {
                throw invalid(content, e);
            }
        });
    }

    private static FormatException invalid(FileContent content, JsonProcessingException fault) {
        int line = fault.getLocation() == null ? 1 : fault.getLocation().getLineNr();
        return new FormatException(content.name() + ", line " + line, "the JSON is cut or not valid");
    }

    private static FileContent responses(FileContent content) {
        return content.deriveText(out -> {
            try (JsonParser parser = parser(content)) {
                long line = 1;
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                        for (; line < parser.currentTokenLocation().getLineNr(); line++) {
                            out.write('\n');
                        }
                        for (Object row :
                                EmbeddingResponses.rows(JsonTree.read(parser), content.name() + ", line " + line)) {
                            JsonTree.write(row, out);
                        }
                    }
                }
            } catch (JsonProcessingException e) {
                throw invalid(content, e);
            }
        });
    }

    private static Map<?, ?> firstObject(FileContent content) throws IOException {
        try (JsonParser parser = parser(content)) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                parser.nextToken();
            }
            return (Map<?, ?>) JsonTree.read(parser);
        }
    }

    private static JsonParser parser(FileContent content) throws IOException {
        return JsonRows.FACTORY.createParser(content.stream(Encodings.markLength(content)));
    }
}
