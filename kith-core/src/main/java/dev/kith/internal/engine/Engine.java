package dev.kith.internal.engine;

import dev.kith.internal.collect.PairTable;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One method's structure over a set of rows, whose answers never change. Any number of threads may search it, each with a searcher. */
public interface Engine {
    /** The method with the settings that it was built with. */
    MethodSpec spec();

    /** The rows in their original order. An engine that keeps them in another form makes a copy for each call. */
    Rows rows();

    /** A copy of some rows, listed in ascending order. */
    default Rows select(int[] rows) {
        return rows().select(rows);
    }

    Searcher searcher();

    /** A searcher for a batch of this many queries in all. */
    default Searcher searcher(SearchRequest request, int queries) {
        return searcher();
    }

    /** Adds all that is needed to open this engine again, its rows included. */
    void save(Sections sections);

    /** Names the region to which memory belongs that the engine allocates after its build. */
    default void ownedBy(MemoryRegion region) {}

    /** The most queries that a searcher should be given at once. */
    default int chunkSize() {
        return 256;
    }

    /** The effort that an approximate engine spends on the k nearest rows when a request names none. It grows with k. */
    default int effort(int k) {
        return 1;
    }

    /** The effort that a search for the k nearest rows spends even when it is told to spend less. */
    default int minEffort(int k) {
        return 1;
    }

    /**
     * Whether a search goes on until what is left lies beyond its k-th allowed row. Such an engine needs no more effort
     * under a filter, and no second search where the filter is uneven.
     */
    default boolean stopsByDistance() {
        return false;
    }

    /**
     * Whether it re-ranks a set number of rows that a projection or coarse codes have ordered. That is too few where a filter rejects a
     * query's nearest rows, since the first allowed ones then lie at nearly one distance.
     */
    default boolean needsEvenFilters() {
        return false;
    }

    /** Whether it misses neighbours of a query that is far shorter than the rows, which are then all about equally far. */
    default boolean needsUsualLengths() {
        return false;
    }

    /** Whether a search reads every row, however few a filter allows. */
    default boolean readsAllRows() {
        return false;
    }

    /** This engine, or a stand-in that has done once what all the queries of a batch share. */
    default Engine forBatch(SearchRequest request, int queries, Workers workers) {
        return this;
    }

    /** An order of the queries that is kinder to the cache, or null if there is none. */
    default int @Nullable [] order(Rows queries, Workers workers) {
        return null;
    }

    /** Each pair of rows within a radius; or null if there is no quicker way than a search around every row. */
    default @Nullable PairTable pairs(double radius, Workers workers) {
        return null;
    }

    /** Reports, in any order, each row that lies between the corners of a box. */
    default void inBox(double[] low, double[] high, IntConsumer found) {
        Rows rows = rows();
        for (int row = 0; row < rows.size(); row++) {
            int axis = 0;
            while (axis < low.length && rows.get(row, axis) >= low[axis] && rows.get(row, axis) <= high[axis]) {
                axis++;
            }
            if (axis == low.length) {
                found.accept(row);
            }
        }
    }
}
