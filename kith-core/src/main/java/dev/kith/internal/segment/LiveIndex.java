package dev.kith.internal.segment;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.ReadGuard;
import dev.kith.internal.store.SpillDirectory;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The latest snapshot of an index, and the owner of its memory. A segment's memory is freed once no snapshot that is
 * current or leased has the segment.
 */
public final class LiveIndex {
    /** A merge that found no room is tried again when one part in this many of the rows has changed. */
    private static final int RETRY_RATIO = 10;

    /** Fair, so that a stream of writes cannot keep a finished merge waiting. */
    private final ReentrantLock changing = new ReentrantLock(true);

    private final String noun;
    private final SpillDirectory spill;

    /** Null once the index is closed. */
    private volatile @Nullable Lease current;

    /** The segments before this one are not merged until {@link #changesUntilRetry} more rows have changed. */
    private int mergeFloor;

    private long changesUntilRetry;

    /** Holds a first snapshot, for what messages call {@code noun}. */
    public LiveIndex(Snapshot first, SpillDirectory spill, String noun) {
        this.noun = noun;
        this.spill = spill;
        this.current = new Lease(first, new ReadGuard(first.regions()));
    }

    public SpillDirectory spill() {
        return spill;
    }

    public boolean isClosed() {
        return current == null;
    }

    /** The latest snapshot, for its counts and settings. Its rows and ids may be read only under a lease or the lock. */
    public Snapshot snapshot() {
        return latest().snapshot();
    }

    public Lease lease() {
        while (true) {
            Lease lease = latest();
            if (lease.guard().enter()) {
                return lease;
            }
        }
    }

    /** Does something while no change can happen. */
    public <T extends @Nullable Object> T exclusively(Supplier<T> step) {
        changing.lock();
        try {
            return step.get();
        } finally {
            changing.unlock();
        }
    }

    /** Makes the change that follows from the latest snapshot, with the merges that are then due. */
    public void apply(Function<Snapshot, Change> plan, Workers workers) {
        update(workers, transaction -> {
            Change change = plan.apply(snapshot());
            changesUntilRetry -= change.size();
            return mergeDue(transaction.apply(change));
        });
    }

    /** Merges everything, unless it is one clean segment already. */
    public void compact(Workers workers) {
        update(workers, transaction -> isCompact(snapshot()) ? transaction : transaction.mergeFrom(0));
    }

    /** Gives every row the record for its id, and refuses a key that two rows have. */
    public void label(LongFunction<byte[]> recordOfId) {
        update(Workers.ONE, transaction -> {
            transaction.label(recordOfId).result().requireUniqueKeys();
            return transaction;
        });
    }

    /** Makes the changes of a log, and leaves all merging for later. */
    public void replay(byte[] payload) {
        update(Workers.ONE, transaction -> {
            Change.decode(payload).forEach(transaction::apply);
            return transaction.joinBacklog();
        });
    }

    /** Frees the memory, as soon as the searches that are under way have ended. */
    public void close() {
        exclusively(() -> {
            Lease last = current;
            current = null;
            if (last != null) {
                last.guard().retire();
            }
            return this;
        });
    }

    static boolean isCompact(Snapshot snapshot) {
        return snapshot.segments().length == 1
                && snapshot.buffer.size() == 0
                && snapshot.built.getFirst().removedCount() == 0
                && !snapshot.built.getFirst().core.isProvisional;
    }

    /** Runs a transaction on the latest snapshot, and publishes its result. */
    void update(Workers workers, Function<Transaction, Transaction> steps) {
        exclusively(() -> {
            try (Transaction transaction = begin(snapshot(), workers)) {
                publish(steps.apply(transaction).result());
            }
            return this;
        });
    }

    Transaction begin(Snapshot from, Workers workers) {
        return new Transaction(from, builder(from, workers));
    }

    SegmentBuilder builder(Snapshot from, Workers workers) {
        return new SegmentBuilder(from.settings, spill, workers);
    }

    /** Makes a snapshot the latest. The caller holds the lock. */
    void publish(Snapshot next) {
        ReadGuard before = latest().guard();
        List<MemoryRegion> regions = next.regions();
        boolean isSameMemory = regions.equals(before.regions());
        current = new Lease(next, isSameMemory ? before : new ReadGuard(regions));
        if (!isSameMemory) {
            before.retire();
        }
    }

    /** A merge that runs out of memory or disk waits, and the change goes ahead without it. */
    private Transaction mergeDue(Transaction transaction) {
        int first = transaction.firstDue(changesUntilRetry > 0 ? mergeFloor : 0);
        try {
            return first < 0 ? transaction : transaction.mergeFrom(first);
        } catch (OutOfMemoryError | UncheckedIOException e) {
            System.getLogger("dev.kith").log(System.Logger.Level.WARNING, "a merge must wait: {0}", e.getMessage());
            mergeFloor = first + 1;
            changesUntilRetry = snapshot().size() / RETRY_RATIO;
            return transaction;
        }
    }

    private Lease latest() {
        Lease lease = current;
        if (lease == null) {
            throw new IllegalStateException("the " + noun + " is closed");
        }
        return lease;
    }
}
