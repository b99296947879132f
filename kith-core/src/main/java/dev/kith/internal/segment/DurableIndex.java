package dev.kith.internal.segment;

import dev.kith.internal.exec.BackgroundTask;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.file.Destination;
import dev.kith.internal.file.SavedFile;
import dev.kith.internal.file.WriteAheadLog;
import dev.kith.internal.store.Sections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one writer of a store's file. A change goes to the log before it is published. In the background, segments are
 * merged, and a checkpoint moves the log's changes into the file. Merges are not logged: a crash only undoes their work.
 */
public final class DurableIndex {
    /** A checkpoint waits until the log is a quarter of the file, so that all of them together cost O(n). */
    private static final int FILE_TO_LOG_RATIO = 4;

    private final LiveIndex index;
    private final Destination destination;
    private final Contents contents;
    private final BackgroundMerges merges;
    private final GroupCommit commits;
    private final long minCheckpointBytes;
    private final BackgroundTask checkpoints = new BackgroundTask("kith-checkpoint", this::checkpoint);

    /** It is replaced, and appended to, under the index's lock. */
    private volatile WriteAheadLog log;

    private @Nullable SavedFile saved;
    private volatile long checkpointBytes;
    private boolean isClosing;

    /**
     * A store's file.
     *
     * @param sections all that it holds when the index is in a given state
     * @param saved the file as it was read, or null if it is new
     * @param hasLog whether it names a log, which the index has replayed
     */
    public record Contents(
            String kind,
            Function<Snapshot, Sections> sections,
            @Nullable SavedFile saved,
            boolean hasLog) {}

    /** Takes over an index and the lock on its file, and marks the file as that of an open store. */
    public DurableIndex(
            LiveIndex index, Destination destination, Contents contents, long minCheckpointBytes, Workers workers)
            throws IOException {
        this.index = index;
        this.destination = destination;
        this.contents = contents;
        this.saved = contents.saved;
        this.minCheckpointBytes = minCheckpointBytes;
        this.merges = new BackgroundMerges(index, workers);
        this.commits = new GroupCommit(index, this::append, this::afterChange);
        if (contents.hasLog) {
            save(null);
        }
        log = WriteAheadLog.create(destination.path());
        try {
            save(log);
        } catch (IOException | RuntimeException e) {
            log.close();
            throw e;
        }
        for (Segment segment : index.snapshot().built) {
            segment.core.attributes.prepare(Set.of());
        }
        index.exclusively(() -> {
            afterChange(0);
            return this;
        });
    }

    /** Makes the change that follows from the latest snapshot, and returns once it is on the disk and visible. */
    public void apply(Function<Snapshot, Change> plan) {
        commits.commit(plan);
    }

    /** Hears of a search, since small segments are merged sooner in a store that is searched much. */
    public void afterSearch(Snapshot snapshot) {
        merges.afterSearch(snapshot);
    }

    public void compact() {
        merges.compact();
    }

    /** Saves everything in the file, deletes the log and releases the lock. If the save fails, the log stays. */
    public synchronized void close() {
        if (index.isClosed()) {
            return;
        }
        index.exclusively(() -> isClosing = true);
        merges.stop();
        checkpoints.pause(false);
        boolean wasInterrupted = Thread.interrupted();
        try (destination) {
            log.close();
            save(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage() + "; no change is lost, since its log remains", e);
        } finally {
            index.close();
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void append(byte[] payload) {
        if (isClosing) {
            throw new IllegalStateException("the store is closed");
        }
        try {
            log.append(payload);
        } catch (IOException e) {
            throw new UncheckedIOException(destination.path() + " cannot be changed: " + e.getMessage(), e);
        }
    }

    private void afterChange(int changedRows) {
        merges.afterChange(index.snapshot(), changedRows);
        if (log.bytes() >= checkpointBytes) {
            checkpoints.request();
        }
    }

    /** After a failure, the next attempt goes on with the same successor. */
    private void checkpoint() throws IOException {
        if (!log.isSuccessor()) {
            if (log.bytes() < checkpointBytes) {
                return;
            }
            try (WriteAheadLog _ = switchTo(log.successor())) {
                // The old log is only closed. Its file stays until the store's file no longer names it.
            }
        }
        save(log);
        log.promote();
    }

    /** Sends further changes to another log, and returns the one that is no longer in use. */
    private WriteAheadLog switchTo(WriteAheadLog next) throws IOException {
        try {
            return index.exclusively(() -> {
                WriteAheadLog old = log;
                try {
                    old.tidy();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                log = next;
                return old;
            });
        } catch (UncheckedIOException e) {
            next.close();
            throw e;
        }
    }

    /** Saves the latest snapshot, with the name of the log that continues it. */
    private void save(@Nullable WriteAheadLog continuation) throws IOException {
        try (Lease lease = index.lease()) {
            Sections sections = contents.sections.apply(lease.snapshot());
            if (continuation != null) {
                sections.put(WriteAheadLog.SECTION, new long[] {continuation.id()});
            }
            saved = destination.save(contents.kind, sections, saved, () -> {});
        }
        checkpointBytes = Math.max(minCheckpointBytes, Files.size(destination.path()) / FILE_TO_LOG_RATIO);
    }
}
