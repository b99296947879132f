package dev.kith.internal.graph;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The rows in the graph's own order. The nodes of each upper layer come first, in random order.
 *
 * @param codes what a walk reads, or null where it reads the rows
 */
record NodeOrder(
        Rows rows,
        Distance distance,
        MemorySegment rowNumbers,
        @Nullable NodeCodes codes) {
    static NodeOrder open(Sections sections, Distance distance) {
        NodeCodes codes = sections.has("codes") ? NodeCodes.open(sections, distance) : null;
        return new NodeOrder(Rows.open(sections.under("rows")), distance, sections.segment("order"), codes);
    }

    void save(Sections sections) {
        rows.save(sections.under("rows"));
        sections.put("order", rowNumbers);
        if (codes != null) {
            codes.save(sections);
        }
    }

    int row(int node) {
        return rowNumbers.getAtIndex(Layouts.INT, node);
    }

    NodeScorer scorer() {
        return codes == null ? new ExactNodeScorer(this) : new QuantizedNodeScorer(codes);
    }
}
