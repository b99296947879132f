package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The check that a saved index is the one that was built. */
final class Reopened {
    private Reopened() {}

    /** Returns the size of the file. */
    static long check(Index index, Vectors queries, Path folder) throws IOException {
        Path file = Files.createTempFile(folder, "index", ".kith");
        index.save(file);
        try (Index opened = Index.open(file)) {
            assertThat(opened.precision()).isEqualTo(index.precision());
            assertThat(opened.metric()).isEqualTo(index.metric());
            assertThat(opened.searchAll(queries, 7)).isEqualTo(index.searchAll(queries, 7));
        }
        return Files.size(file);
    }
}
