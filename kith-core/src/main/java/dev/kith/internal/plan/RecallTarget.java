package dev.kith.internal.plan;

import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/**
 * The share of the true neighbours that searches should find.
 *
 * @param queries typical queries to measure that on, or null to measure it on held-out rows
 * @param memoryBudget the most bytes that the index may keep resident with its rows, or 0 for the default
 */
public record RecallTarget(double recall, @Nullable Rows queries, long memoryBudget) {
    private static final long MIN_DEFAULT_BUDGET = 2L << 30;

    public RecallTarget {
        if (!(recall > 0 && recall <= 1)) {
            throw new IllegalArgumentException("the recall must be above 0 and at most 1, such as 0.95, not " + recall);
        }
    }

    /** The index lies outside the heap, but the heap's limit is how users and containers say what a JVM may take. */
    boolean allows(long bytes) {
        return bytes
                <= (memoryBudget > 0
                        ? memoryBudget
                        : Math.max(MIN_DEFAULT_BUDGET, Runtime.getRuntime().maxMemory()));
    }
}
