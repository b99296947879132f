package dev.kith;

import dev.kith.internal.file.Destination;
import dev.kith.internal.segment.DurableIndex;
import dev.kith.internal.store.SpillDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A store's index as it was read or created, and how to save it. */
record StoreFile(Index index, DurableIndex.Contents contents) {
    /** Locks a path, reads or creates its file, and starts its log. After a failure, the lock is released. */
    static Store open(Path path, BuildSettings settings, @Nullable Metric named, long checkpointBytes)
            throws IOException {
        Destination destination = Destination.lockForStore(path);
        StoreFile file = null;
        try {
            file = Files.exists(path) ? KithFile.openForStore(path, named) : create(path, settings);
            Index index = file.index.using(settings.workers);
            return new Store(
                    index,
                    new DurableIndex(index.live, destination, file.contents, checkpointBytes, settings.workers),
                    false);
        } catch (IOException | RuntimeException | Error e) {
            try (destination) {
                if (file != null) {
                    file.index.close();
                }
                throw e;
            }
        }
    }

    private static StoreFile create(Path path, BuildSettings settings) {
        Index index = settings.emptyStore(SpillDirectory.beside(path));
        return new StoreFile(index, index.file.contents(null, false));
    }
}
