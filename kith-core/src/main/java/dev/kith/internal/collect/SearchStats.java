package dev.kith.internal.collect;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.store.Rows;

/**
 * Counts what searches did. Methods are chosen by these counts and never by a clock, so that the same data gives the
 * same index on every run.
 */
public final class SearchStats {

    private long visited;
    private long scored;
    private long picos;

    /** Counts rows that were looked at in some cheap form, and the nanoseconds that this takes on a typical core. */
    public void visited(int rows, double nanos) {
        visited += rows;
        picos += (long) (1000 * nanos);
    }

    /** Counts true distances. */
    public void scored(int count, Rows rows) {
        scored += count;
        picos += (long) (1000 * count * CostModel.trueDistance(rows));
    }

    /** Moves the counts of {@code other} to this. */
    public void take(SearchStats other) {
        visited += other.visited;
        scored += other.scored;
        picos += other.picos;
        other.visited = 0;
        other.scored = 0;
        other.picos = 0;
    }

    /** Rows that were not ruled out as part of a group. */
    public long visited() {
        return visited;
    }

    /** Rows whose true distance was computed from the stored row. */
    public long scored() {
        return scored;
    }

    /** The modelled time of it all. */
    public double nanos() {
        return picos / 1000.0;
    }
}
