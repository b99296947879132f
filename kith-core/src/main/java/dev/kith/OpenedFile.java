package dev.kith;

import dev.kith.internal.file.Container;
import dev.kith.internal.file.LoggedChanges;
import dev.kith.internal.file.SavedFile;
import dev.kith.internal.file.WriteAheadLog;
import dev.kith.internal.segment.LiveIndex;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.SpillDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A checked file with the log that it names, as both were at one moment. */
final class OpenedFile {
    private final Container container;
    private final @Nullable LoggedChanges log;

    /** Null for a stream. */
    private final @Nullable Path path;

    private boolean isClosed;

    private OpenedFile(Container container, @Nullable LoggedChanges log, @Nullable Path path) {
        this.container = container;
        this.log = log;
        this.path = path;
    }

    /** A store's writer may retire the log while the file is being checked. Then the file has changed too. */
    static OpenedFile open(Path path) throws IOException {
        for (long missing = 0, attempts = 0; ; attempts++) {
            Container container = Container.open(path);
            if (!container.sections().has(WriteAheadLog.SECTION)) {
                return new OpenedFile(container, null, path);
            }
            LoggedChanges log = null;
            try {
                long id = container.sections().longs(WriteAheadLog.SECTION)[0];
                log = LoggedChanges.open(path, id);
                if (log != null) {
                    return new OpenedFile(container, log, path);
                }
                if (attempts > 0 && id == missing) {
                    throw LoggedChanges.missing(path);
                }
                missing = id;
            } finally {
                if (log == null) {
                    container.region().release();
                }
            }
        }
    }

    static OpenedFile read(InputStream in) throws IOException {
        Container container = Container.read(in);
        if (container.sections().has(WriteAheadLog.SECTION)) {
            throw new IOException("the stream holds the file of an open store, without its log; copy it by Store.save");
        }
        return new OpenedFile(container, null, null);
    }

    String name() {
        return container.name();
    }

    String kind() {
        return container.kind();
    }

    MemoryRegion region() {
        return container.region();
    }

    SavedFile saved() {
        return container.saved();
    }

    boolean isMapped() {
        return path != null;
    }

    boolean hasLog() {
        return log != null;
    }

    /** The sections that are not the index's. */
    Map<String, MemorySegment> ownSections() {
        Map<String, MemorySegment> own = new TreeMap<>(container.sections().all());
        own.keySet().removeIf(StoredIndex::owns);
        return own;
    }

    Sections indexSections() {
        Sections index = new Sections();
        container.sections().all().forEach((name, section) -> {
            if (StoredIndex.owns(name)) {
                index.put(name, section);
            }
        });
        return index;
    }

    /** The index with the log's changes. The ids and cells of format 1 move into it from the file's own sections. */
    LiveIndex load(@Nullable Metric metric, String noun, Map<String, MemorySegment> own) throws IOException {
        SpillDirectory spill = path == null ? SpillDirectory.NONE : SpillDirectory.beside(path);
        LiveIndex live = new LiveIndex(StoredIndex.open(container.sections(), region(), name(), metric), spill, noun);
        try {
            if (kind().equals(KithFile.INDEX)) {
                Format1Table.migrate(own, live);
            }
            if (log != null) {
                log.replay(live::replay);
            }
            return live;
        } catch (IOException | RuntimeException e) {
            live.close();
            throw e;
        }
    }

    synchronized void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        region().release();
        try {
            if (log != null) {
                log.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
