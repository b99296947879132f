package dev.kith.graph;

import dev.kith.kernel.Layouts;
import dev.kith.search.Distance;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The rows in the graph's own order. The nodes of each upper layer come first, in random order.
 *
 * @param codes what a walk reads, or null where it reads the rows
 */
record Nodes(
        Rows rows,
        Distance distance,
        MemorySegment rowNumbers,
        @Nullable NodeCodes codes) {
    static Nodes open(Sections sections, Distance distance) {
        NodeCodes codes = sections.has("codes") ? NodeCodes.open(sections, distance) : null;
        return new Nodes(Rows.open(sections.under("rows")), distance, sections.segment("order"), codes);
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

    Gauge gauge() {
        return codes == null ? new RawGauge(this) : new CodeGauge(codes);
    }
}
