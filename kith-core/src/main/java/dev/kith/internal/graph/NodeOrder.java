package dev.kith.internal.graph;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;

/** The rows in a {@link LayeredGraph}'s own, random order. The nodes of each upper layer come first. */
record NodeOrder(Rows rows, Distance distance, MemorySegment rowNumbers) {
    static NodeOrder open(Sections sections, Distance distance) {
        return new NodeOrder(Rows.open(sections.under("rows")), distance, sections.segment("order"));
    }

    void save(Sections sections) {
        rows.save(sections.under("rows"));
        sections.put("order", rowNumbers);
    }

    int row(int node) {
        return rowNumbers.getAtIndex(Layouts.INT, node);
    }

    NodeScorer scorer() {
        return new NodeScorer(this);
    }
}
