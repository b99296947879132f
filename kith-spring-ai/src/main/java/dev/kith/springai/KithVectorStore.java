package dev.kith.springai;

import dev.kith.Hit;
import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.ai.document.Document;
import org.springframework.ai.document.DocumentMetadata;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.vectorstore.AbstractVectorStoreBuilder;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.observation.AbstractObservationVectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationContext;

/**
 * A {@link Store} as a vector store. Ids are its keys and metadata its attributes, and each call is one atomic change.
 * The caller opens and closes the store.
 *
 * {@snippet :
 * Store store = Store.builder().metric(Metric.COSINE).open(path);
 * VectorStore documents = KithVectorStore.builder(store, embeddingModel).build();
 * documents.add(List.of(new Document("Kith finds neighbours.", Map.of("year", 2026))));
 * }
 *
 * <p>A score is the similarity under {@link Metric#COSINE} and {@link Metric#DOT}, and otherwise 1 / (1 + distance).
 */
public final class KithVectorStore extends AbstractObservationVectorStore {
    /** The attribute that holds a document's text. */
    public static final String TEXT = "kith:text";

    private final Store store;

    private KithVectorStore(Builder builder) {
        super(builder);
        this.store = builder.store;
    }

    /** Starts to adapt a store, which stays the caller's to close. */
    public static Builder builder(Store store, EmbeddingModel embeddingModel) {
        return new Builder(store, embeddingModel);
    }

    @Override
    public void doAdd(List<Document> documents) {
        List<float[]> vectors = documents.isEmpty()
                ? List.of()
                : embeddingModel.embed(documents, EmbeddingOptions.builder().build(), batchingStrategy);
        store.change(batch -> {
            for (int i = 0; i < documents.size(); i++) {
                batch.put(documents.get(i).getId(), vectors.get(i), attributes(documents.get(i)));
            }
        });
    }

    @Override
    public void doDelete(List<String> ids) {
        store.change(batch -> ids.forEach(batch::remove));
    }

    @Override
    protected void doDelete(Filter.Expression expression) {
        store.removeWhere(FilterExpressions.convert(expression));
    }

    @Override
    public List<Document> doSimilaritySearch(SearchRequest request) {
        if (request.getTopK() == 0) {
            return List.of();
        }
        Filter.Expression expression = request.getFilterExpression();
        Query query = Query.nearest(request.getTopK());
        query = expression == null ? query : query.where(FilterExpressions.convert(expression));
        double threshold = request.getSimilarityThreshold();
        return store.search(embeddingModel.embed(request.getQuery()), query).stream()
                .filter(hit -> threshold == SearchRequest.SIMILARITY_THRESHOLD_ACCEPT_ALL || score(hit) >= threshold)
                .map(this::document)
                .toList();
    }

    @Override
    public VectorStoreObservationContext.Builder createObservationContextBuilder(String operation) {
        return VectorStoreObservationContext.builder("kith", operation)
                .dimensions(store.dimensions())
                .similarityMetric(store.metric().toString());
    }

    /** The {@link Store}. */
    @Override
    @SuppressWarnings("unchecked") // The interface leaves the type to the caller.
    public <T> Optional<T> getNativeClient() {
        return Optional.of((T) store);
    }

    private Document document(Hit hit) {
        Map<String, Object> metadata = new HashMap<>(hit.attributes());
        String text = Objects.toString(metadata.remove(TEXT), "");
        metadata.putIfAbsent(DocumentMetadata.DISTANCE.value(), hit.distance());
        return Document.builder()
                .id(hit.key())
                .text(text)
                .metadata(metadata)
                .score(score(hit))
                .build();
    }

    private double score(Hit hit) {
        if (store.metric().equals(Metric.COSINE)) {
            return 1 - hit.distance();
        }
        return store.metric().equals(Metric.DOT) ? -hit.distance() : 1 / (1 + hit.distance());
    }

    private static Map<String, Object> attributes(Document document) {
        Map<String, Object> attributes = new HashMap<>();
        document.getMetadata().forEach((name, value) -> attributes.put(name, FilterExpressions.value(value)));
        if (attributes.put(TEXT, Objects.toString(document.getText(), "")) != null) {
            throw new IllegalArgumentException("the metadata key " + TEXT + " is reserved for the text");
        }
        return attributes;
    }

    /** Takes Spring AI's settings for batching and observation. */
    public static final class Builder extends AbstractVectorStoreBuilder<Builder> {
        private final Store store;

        private Builder(Store store, EmbeddingModel embeddingModel) {
            super(embeddingModel);
            this.store = Objects.requireNonNull(store, "store");
        }

        @Override
        public KithVectorStore build() {
            return new KithVectorStore(this);
        }
    }
}
