package dev.kith.langchain4j;

import dev.kith.Metric;
import dev.kith.Store;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An empty store for each test. It is an extension, since a kit's own set-up runs before a subclass's. */
final class FreshStore implements BeforeEachCallback, AfterEachCallback {
    static {
        // The model's tokenizer library would otherwise report its use, and probe for a cloud host.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
    }

    static final EmbeddingModel MODEL = new AllMiniLmL6V2QuantizedEmbeddingModel();

    KithEmbeddingStore embeddings;

    private Path path;
    private Store store;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        path = Files.createTempDirectory("kith").resolve("kit.kith");
        store = Store.builder().metric(Metric.COSINE).open(path);
        embeddings = new KithEmbeddingStore(store);
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        store.close();
        Files.delete(path);
        Files.delete(path.getParent());
    }
}
