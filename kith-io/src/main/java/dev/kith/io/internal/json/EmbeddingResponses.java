package dev.kith.io.internal.json;

import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Takes the vectors out of the responses of embedding services, and out of the output of OpenAI's batches. */
final class EmbeddingResponses {
    private static final String BATCH_ID = "custom_id";

    private EmbeddingResponses() {}

    static boolean isResponse(Map<?, ?> value) {
        return (value.containsKey(BATCH_ID) && value.containsKey("response"))
                || (!vectors(value).isEmpty()
                        && (value.containsKey("model")
                                || value.containsKey("usage")
                                || JsonTree.get(value, "meta", "api_version") != null));
    }

    /** A row for each vector. In a batch its id is the request's, with its place in the request if that had several. */
    static List<Map<String, Object>> rows(Object response, String place) {
        Object id = JsonTree.get(response, BATCH_ID);
        List<?> vectors = vectors(id == null ? response : JsonTree.get(response, "response", "body"));
        if (vectors.isEmpty()) {
            throw new FormatException(place, "the response holds no embedding; remove it, or repeat its request");
        }
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Object vector : vectors) {
            Map<String, Object> row = new LinkedHashMap<>();
            if (id != null) {
                row.put("id", vectors.size() == 1 ? id : id + "#" + rows.size());
            }
            row.put("embedding", vector instanceof String packed ? decode(packed, place) : vector);
            rows.add(row);
        }
        return rows;
    }

    /** OpenAI's "data", in the order of the inputs, or the "embeddings" of Ollama and Cohere. */
    private static List<?> vectors(@Nullable Object body) {
        if (JsonTree.get(body, "data") instanceof List<?> items
                && items.stream().allMatch(item -> JsonTree.get(item, "embedding") != null)) {
            return items.stream()
                    .sorted(Comparator.comparingDouble(
                            item -> PlainNumbers.parse(String.valueOf(JsonTree.get(item, "index")), '.')))
                    .map(item -> Objects.requireNonNull(JsonTree.get(item, "embedding")))
                    .toList();
        }
        Object embeddings = Objects.requireNonNullElse(
                JsonTree.get(body, "embeddings", "float"),
                Objects.requireNonNullElse(JsonTree.get(body, "embeddings"), List.of()));
        return embeddings instanceof List<?> items && items.stream().allMatch(JsonTree.NumberList.class::isInstance)
                ? items
                : List.of();
    }

    /** Little-endian floats in base 64. */
    private static JsonTree.NumberList decode(String packed, String place) {
        ByteBuffer bytes = LibraryCall.on(
                place, () -> ByteBuffer.wrap(Base64.getDecoder().decode(packed)).order(ByteOrder.LITTLE_ENDIAN));
        if (bytes.remaining() % Float.BYTES != 0) {
            throw new FormatException(place, "the embedding is not floats in base 64");
        }
        StringJoiner numbers = new StringJoiner(",");
        while (bytes.hasRemaining()) {
            numbers.add(Double.toString(bytes.getFloat()));
        }
        return new JsonTree.NumberList(numbers.toString(), bytes.capacity() / Float.BYTES);
    }
}
