package dev.kith.langchain4j;

import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.EmbeddingStoreWithRemovalIT;
import org.junit.jupiter.api.extension.RegisterExtension;

/** LangChain4j's own tests of removal, on a store in a file. */
class RemovalKitTest extends EmbeddingStoreWithRemovalIT {
    @RegisterExtension
    final FreshStore fresh = new FreshStore();

    @Override
    protected EmbeddingStore<TextSegment> embeddingStore() {
        return fresh.embeddings;
    }

    @Override
    protected EmbeddingModel embeddingModel() {
        return FreshStore.MODEL;
    }
}
