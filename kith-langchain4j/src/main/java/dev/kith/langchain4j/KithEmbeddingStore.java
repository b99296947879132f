package dev.kith.langchain4j;

import static dev.langchain4j.internal.ValidationUtils.ensureNotBlank;
import static dev.langchain4j.internal.ValidationUtils.ensureNotNull;

import dev.kith.Hit;
import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.Store;
import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.store.embedding.EmbeddingMatch;
import dev.langchain4j.store.embedding.EmbeddingSearchRequest;
import dev.langchain4j.store.embedding.EmbeddingSearchResult;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.filter.Filter;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Store} as an embedding store. Ids are its keys and metadata its attributes, and each call is one atomic
 * change. The caller opens and closes the store.
 *
 * {@snippet :
 * try (Store store = Store.builder().metric(Metric.COSINE).open(path)) {
 *     EmbeddingStore<TextSegment> embeddings = new KithEmbeddingStore(store);
 *     embeddings.add(model.embed(segment).content(), segment);
 * }
 * }
 *
 * <p>A score is (1 + similarity) / 2 under {@link Metric#COSINE} and {@link Metric#DOT}, and otherwise 1 / (1 +
 * distance).
 */
public final class KithEmbeddingStore implements EmbeddingStore<TextSegment> {
    /** The attribute that holds a segment's text. */
    public static final String TEXT = "kith:text";

    private final Store store;

    /** Adapts a store, which stays the caller's to close. */
    public KithEmbeddingStore(Store store) {
        this.store = ensureNotNull(store, "store");
    }

    @Override
    public String add(Embedding embedding) {
        return addAll(List.of(embedding)).getFirst();
    }

    @Override
    public void add(String id, Embedding embedding) {
        addAll(Collections.singletonList(id), List.of(embedding), null);
    }

    @Override
    public String add(Embedding embedding, @Nullable TextSegment segment) {
        List<String> ids = generateIds(1);
        addAll(ids, List.of(embedding), segment == null ? null : List.of(segment));
        return ids.getFirst();
    }

    @Override
    public List<String> addAll(List<Embedding> embeddings) {
        List<String> ids = generateIds(embeddings.size());
        addAll(ids, embeddings, null);
        return ids;
    }

    @Override
    public void addAll(List<String> ids, List<Embedding> embeddings, @Nullable List<TextSegment> segments) {
        if (ids.size() != embeddings.size() || (segments != null && segments.size() != ids.size())) {
            throw new IllegalArgumentException("there are " + ids.size() + " ids for " + embeddings.size()
                    + " embeddings" + (segments == null ? "" : " and " + segments.size() + " segments"));
        }
        store.change(batch -> {
            for (int i = 0; i < ids.size(); i++) {
                Map<String, Object> attributes = attributes(segments == null ? null : segments.get(i));
                batch.put(ensureNotBlank(ids.get(i), "id"), embeddings.get(i).vector(), attributes);
            }
        });
    }

    @Override
    public void removeAll(@Nullable Collection<String> ids) {
        if (ids != null) {
            store.change(batch -> ids.forEach(batch::remove));
        }
    }

    @Override
    public void removeAll(Filter filter) {
        store.removeWhere(MetadataFilters.convert(ensureNotNull(filter, "filter")));
    }

    @Override
    public void removeAll() {
        store.change(batch -> batch.clear());
    }

    @Override
    public EmbeddingSearchResult<TextSegment> search(EmbeddingSearchRequest request) {
        Query query = Query.nearest(request.maxResults());
        query = request.filter() == null ? query : query.where(MetadataFilters.convert(request.filter()));
        return new EmbeddingSearchResult<>(store.search(request.queryEmbedding().vector(), query).stream()
                .filter(hit -> score(hit) >= request.minScore())
                .map(this::match)
                .toList());
    }

    /** The embedding is null if another thread has removed the row since the search. */
    private EmbeddingMatch<TextSegment> match(Hit hit) {
        Embedding embedding = store.get(hit.key())
                .map(entry -> Embedding.from(entry.vector()))
                .orElse(null);
        Map<String, Object> metadata = new HashMap<>(hit.attributes());
        // Metadata has no booleans, instants or lists, which a program may have put in the store itself.
        metadata.replaceAll((_, value) -> value instanceof Number ? value : value.toString());
        Object text = metadata.remove(TEXT);
        TextSegment segment = text == null ? null : TextSegment.from(text.toString(), Metadata.from(metadata));
        return new EmbeddingMatch<>(score(hit), hit.key(), embedding, segment);
    }

    private double score(Hit hit) {
        if (store.metric().equals(Metric.COSINE)) {
            return 1 - hit.distance() / 2;
        }
        return store.metric().equals(Metric.DOT) ? Math.max(0, (1 - hit.distance()) / 2) : 1 / (1 + hit.distance());
    }

    private static Map<String, Object> attributes(@Nullable TextSegment segment) {
        Map<String, Object> attributes = new HashMap<>();
        if (segment != null) {
            segment.metadata().toMap().forEach((name, value) -> attributes.put(name, MetadataFilters.value(value)));
            if (attributes.put(TEXT, segment.text()) != null) {
                throw new IllegalArgumentException("the metadata key " + TEXT + " is reserved for the text");
            }
        }
        return attributes;
    }
}
