package dev.kith.internal.engine;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import org.jspecify.annotations.Nullable;

/** An engine that searches another in its own way, and is otherwise that engine. */
public interface ForwardingEngine extends Engine {
    Engine inner();

    @Override
    default MethodSpec spec() {
        return inner().spec();
    }

    @Override
    default Rows rows() {
        return inner().rows();
    }

    @Override
    default Rows select(int[] rows) {
        return inner().select(rows);
    }

    @Override
    default void save(Sections sections) {
        inner().save(sections);
    }

    @Override
    default void ownedBy(MemoryRegion region) {
        inner().ownedBy(region);
    }

    @Override
    default int chunkSize() {
        return inner().chunkSize();
    }

    @Override
    default int effort(int k) {
        return inner().effort(k);
    }

    @Override
    default int minEffort(int k) {
        return inner().minEffort(k);
    }

    @Override
    default boolean stopsByDistance() {
        return inner().stopsByDistance();
    }

    @Override
    default boolean needsEvenFilters() {
        return inner().needsEvenFilters();
    }

    @Override
    default boolean needsUsualLengths() {
        return inner().needsUsualLengths();
    }

    @Override
    default boolean readsAllRows() {
        return inner().readsAllRows();
    }

    @Override
    default int @Nullable [] order(Rows queries, Workers workers) {
        return inner().order(queries, workers);
    }
}
