package dev.kith.io.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON value in memory: a {@code Map}, a {@code List}, a {@code String}, a {@link Literal} or {@link NumberList}. */
public final class JsonTree {
    static final Literal NULL = new Literal("null");

    /** A number, a Boolean or null, as it was written. */
    record Literal(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    /** An array of numbers as one string, since an object for each would take several times the file's size. */
    record NumberList(String joined, int size) {}

    private JsonTree() {}

    public static Object parse(String json) throws IOException {
        try (JsonParser parser = JsonRows.FACTORY.createParser(json)) {
            parser.nextToken();
            return read(parser);
        }
    }

    /** The items of an array, and none for any other value. */
    public static List<?> items(@Nullable Object value) {
        return switch (value) {
            case List<?> list -> list;
            case NumberList numbers ->
                Stream.of(numbers.joined.split(",", -1)).map(Literal::new).toList();
            case null, default -> List.of();
        };
    }

    /** The length of an array, and -1 for any other value. */
    static int length(@Nullable Object value) {
        return value instanceof List<?> list ? list.size() : value instanceof NumberList numbers ? numbers.size : -1;
    }

    /** The value at a path of keys, if there is one. */
    static @Nullable Object get(@Nullable Object value, String... keys) {
        Object inner = value;
        for (String key : keys) {
            inner = inner instanceof Map<?, ?> map ? map.get(key) : null;
        }
        return inner;
    }

    /** Reads the value that starts at the parser's token. */
    static Object read(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> map = new LinkedHashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                map.put(key, read(parser));
            }
            return map;
        }
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            return parser.currentToken() == JsonToken.VALUE_STRING
                    ? parser.getText()
                    : new Literal(String.valueOf(parser.getText()));
        }
        List<Object> items = new ArrayList<>();
        boolean numbers = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            numbers &= parser.currentToken().isNumeric();
            items.add(read(parser));
        }
        return numbers && !items.isEmpty()
                ? new NumberList(items.stream().map(Object::toString).collect(Collectors.joining(",")), items.size())
                : items;
    }

    /** Writes a value on one line. */
    static void write(Object value, Writer out) throws IOException {
        try (JsonGenerator json = JsonRows.FACTORY
                .createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)) {
            write(value, json);
        }
    }

    private static void write(Object value, JsonGenerator json) throws IOException {
        switch (value) {
            case Map<?, ?> map -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    json.writeFieldName(entry.getKey().toString());
                    write(entry.getValue(), json);
                }
                json.writeEndObject();
            }
            case List<?> list -> {
                json.writeStartArray();
                for (Object item : list) {
                    write(item, json);
                }
                json.writeEndArray();
            }
            case NumberList numbers -> json.writeRawValue("[" + numbers.joined + "]");
            case Literal literal -> json.writeRawValue(literal.text);
            default -> json.writeString(value.toString());
        }
    }
}
