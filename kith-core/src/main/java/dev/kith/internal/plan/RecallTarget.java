package dev.kith.internal.plan;

import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/**
 * The share of the true neighbours that searches should find.
 *
 * @param queries typical queries to measure that on, or null to measure it on held-out rows
 */
public record RecallTarget(double recall, @Nullable Rows queries) {
    public RecallTarget {
        if (!(recall > 0 && recall <= 1)) {
            throw new IllegalArgumentException("the recall must be above 0 and at most 1, such as 0.95, not " + recall);
        }
    }
}
