package dev.kith;

import dev.kith.internal.segment.Lease;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.MemoryRegion;
import org.jspecify.annotations.Nullable;

/** Keeps the memory that a save reads from being freed, even if the file or the index is closed meanwhile. */
final class SaveLease implements AutoCloseable {
    private final @Nullable Lease lease;
    private final @Nullable MemoryRegion region;
    private boolean isClosed;

    SaveLease(@Nullable Index index, @Nullable OpenedFile source) {
        lease = index == null ? null : index.live.lease();
        region = source != null && source.region().tryRetain() ? source.region() : null;
    }

    @Nullable
    Snapshot snapshot() {
        return lease == null ? null : lease.snapshot();
    }

    @Override
    public void close() {
        release();
    }

    /** Lets go early, since Windows cannot replace a file that is mapped. */
    void release() {
        if (!isClosed && lease != null) {
            lease.close();
        }
        if (!isClosed && region != null) {
            region.release();
        }
        isClosed = true;
    }
}
