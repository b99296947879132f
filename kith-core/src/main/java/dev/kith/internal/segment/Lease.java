package dev.kith.internal.segment;

import dev.kith.internal.store.ReadGuard;

/** A snapshot whose memory stays valid until the thread that leased it closes this. */
public record Lease(Snapshot snapshot, ReadGuard guard) implements AutoCloseable {
    @Override
    public void close() {
        guard.leave();
    }
}
