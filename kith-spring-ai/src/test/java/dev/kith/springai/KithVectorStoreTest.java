package dev.kith.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Metric;
import dev.kith.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;
import org.springframework.ai.test.vectorstore.BaseVectorStoreTests;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;

/** Spring AI's own tests of a vector store, and each operator of its filters. */
class KithVectorStoreTest extends BaseVectorStoreTests {
    private Store store;
    private VectorStore documents;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        store = Store.builder().metric(Metric.COSINE).open(directory.resolve("kit.kith"));
        documents = KithVectorStore.builder(store, new LetterCounts()).build();
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Override
    protected void executeTest(Consumer<VectorStore> test) {
        test.accept(documents);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            year == 2020                             ; a
            year != 2020                             ; b c
            year > 2020                              ; b
            year >= 2020.0 && year <= 2020           ; a
            year < 2021 || draft == true             ; a c
            (draft == false) && NOT(year < 2021)     ; b
            country in ['BG', 'NL']                  ; a b
            country nin ['BG']                       ; b c
            year IS NULL                             ; c
            year IS NOT NULL                         ; a b
            'two words' == 'x'                       ; c
            """)
    void filters(String expression, String ids) {
        addThree();
        SearchRequest request =
                SearchRequest.builder().query("a").filterExpression(expression).build();
        assertThat(documents.similaritySearch(request).stream().map(Document::getId))
                .containsExactly(ids.split(" "));
    }

    @Test
    void aResultHasItsTextMetadataAndSimilarity() {
        addThree();
        List<Document> found = documents.similaritySearch(
                SearchRequest.builder().query("a").similarityThreshold(0.5).build());

        assertThat(found).extracting(Document::getText).containsExactly("aa", "ab");
        assertThat(found.getLast().getScore()).isCloseTo(Math.sqrt(0.5), within(1e-6));
        assertThat(found.getLast().getMetadata())
                .containsEntry("year", 2021)
                .containsOnlyKeys("year", "country", "draft", "distance");
    }

    private void addThree() {
        documents.add(List.of(
                new Document("a", "aa", Map.of("year", 2020, "country", "BG")),
                new Document("b", "ab", Map.of("year", 2021, "country", "NL", "draft", false)),
                new Document("c", "bb", Map.of("draft", true, "two words", "x"))));
    }

    /** Embeds a text as the counts of its characters. */
    private static final class LetterCounts implements EmbeddingModel {
        @Override
        public EmbeddingResponse call(EmbeddingRequest request) {
            List<String> texts = request.getInstructions();
            return new EmbeddingResponse(IntStream.range(0, texts.size())
                    .mapToObj(i -> new Embedding(counts(texts.get(i)), i))
                    .toList());
        }

        @Override
        public float[] embed(Document document) {
            return counts(document.getText());
        }

        private static float[] counts(String text) {
            float[] counts = new float[32];
            text.chars().forEach(letter -> counts[letter % counts.length]++);
            return counts;
        }
    }
}
