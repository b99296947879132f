package dev.kith.io.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.StringWriter;

/** Walks JSON rows from any one of them on, and shows each of their values to a visitor. */
final class JsonRows {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(ReadLimits.NESTING)
                    .maxStringLength(ReadLimits.CELL_BYTES)
                    .build())
            .build();

    /** Where a row starts, and whether the rows are the items of an array. */
    record Start(long offset, long line, boolean inArray) {}

    interface Visitor {
        /** Sees a value that is not an object, and either leaves the parser where it is or goes to the value's end. */
        void visit(String key, JsonParser value) throws IOException;
    }

    private final String name;
    private final String place;
    private final Start start;
    private final JsonParser parser;
    private boolean inArray;
    private JsonLocation row = JsonLocation.NA;

    /** Messages give a line as {@code place} and its number. */
    JsonRows(FileContent content, String place, Start start) {
        this.name = content.name();
        this.place = place;
        this.start = start;
        inArray = start.inArray;
        InputStream opening = new ByteArrayInputStream(new byte[] {(byte) (inArray ? '[' : ' ')});
        try {
            parser = FACTORY.createParser(new SequenceInputStream(opening, content.stream(start.offset)));
            if (inArray) {
                parser.nextToken();
            }
        } catch (IOException e) {
            throw FileContent.unreadable(name, e);
        }
    }

    /** Visits the next row, if there is one. A row that is an array has the empty key. */
    boolean next(Visitor visitor) {
        try {
            JsonToken token = parser.nextToken();
            if (inArray && token == JsonToken.END_ARRAY) {
                if (parser.nextToken() != null) {
                    throw new FormatException(place(parser.currentLocation()), "there is more after the array of rows");
                }
                return false;
            }
            if (token == null) {
                return false;
            }
            row = parser.currentTokenLocation();
            if (!token.isStructStart()) {
                throw new FormatException(
                        place(), "a row must be an object or an array, not " + MessageText.quote(parser.getText()));
            }
            visit("", visitor);
            return true;
        } catch (IOException e) {
            throw refuse(e);
        }
    }

    private void visit(String key, Visitor visitor) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            visitor.visit(key, parser);
            parser.skipChildren();
            return;
        }
        for (String inner = parser.nextFieldName(); inner != null; inner = parser.nextFieldName()) {
            parser.nextToken();
            visit(key.isEmpty() ? inner : key + "." + inner, visitor);
        }
    }

    /** A value as the text of a cell. */
    static String text(JsonParser value) throws IOException {
        if (value.currentToken() != JsonToken.START_ARRAY) {
            return value.currentToken() == JsonToken.VALUE_NULL ? "" : value.getText();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = FACTORY.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = value.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isNumeric()) {
                    copy.writeNumber(value.getText());
                } else {
                    copy.copyCurrentEvent(value);
                }
                if (text.getBuffer().length() > ReadLimits.CELL_BYTES) {
                    throw new StreamConstraintsException("a cell is too long");
                }
            } while (depth > 0 && value.nextToken() != null);
        }
        return text.toString();
    }

    /** Where the row that was last visited starts. */
    Start start() {
        return new Start(start.offset + row.getByteOffset() - 1, start.line + row.getLineNr() - 1, inArray);
    }

    String place() {
        return place(row);
    }

    private String place(JsonLocation location) {
        return place + (start.line + location.getLineNr() - 1);
    }

    private FormatException refuse(IOException fault) {
        String place = place(parser.currentLocation());
        return switch (fault) {
            case JsonProcessingException e
            when e.getOriginalMessage().contains("end-of-input") ->
                new FormatException(place, "the JSON ends early, so the file may have been cut");
            case StreamConstraintsException _
            when parser.getParsingContext().getNestingDepth() >= ReadLimits.NESTING -> ReadLimits.tooDeep(place);
            case StreamConstraintsException _ ->
                new FormatException(place, "a key, number or cell is longer than the limit");
            case JsonProcessingException e ->
                new FormatException(place, "the JSON is not valid (" + firstClause(e.getOriginalMessage()) + ")");
            default -> FileContent.unreadable(name, fault);
        };
    }

    /** Jackson's messages go on to list what was expected, and which of its settings would allow it. */
    private static String firstClause(String message) {
        return MessageText.clip(message.split(": | \\(code ", 2)[0].replace("('", "'"));
    }
}
