package dev.kith.internal.graph;

import dev.kith.internal.kernel.NodeLayout;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;

/**
 * The nodes that a search may start from, about one in each k-means list. They are stored as the edges of a virtual
 * node at the origin, so a few passes of look-ups estimate them all, and no upper layers are needed.
 *
 * @param edges that virtual node
 * @param codes for each of its edges, the target as a node without edges or anchor
 */
record EntryPoints(NodeLayout layout, MemorySegment edges, MemorySegment codes) {
    static EntryPoints encode(int[] nodes, NodePoints points, boolean isDot) {
        NodeLayout layout = NodeLayout.of(points.dimensions(), nodes.length);
        EntryPoints entries = new EntryPoints(
                layout, Memory.allocate(layout.bytes()), Memory.allocate((long) nodes.length * layout.block(0)));
        NodeEncoder root = new NodeEncoder(points, layout, isDot);
        root.encodeEdges(nodes, nodes.length);
        root.write(entries.edges, 0);
        NodeEncoder encoder = new NodeEncoder(points, NodeLayout.of(points.dimensions(), 0), isDot);
        float[] origin = new float[points.dimensions()];
        for (int entry = 0; entry < nodes.length; entry++) {
            encoder.start(nodes[entry], 0, 0, origin);
            encoder.write(entries.codes, entry);
        }
        return entries;
    }

    static EntryPoints open(Sections sections, int dimensions) {
        MemorySegment codes = sections.segment("codes");
        int count = (int) (codes.byteSize() / NodeLayout.of(dimensions, 0).bytes());
        return new EntryPoints(NodeLayout.of(dimensions, count), sections.segment("edges"), codes);
    }

    void save(Sections sections) {
        sections.put("edges", edges).put("codes", codes);
    }

    /** Where an entry's header starts in {@link #codes}. */
    long offset(int entry) {
        return (long) entry * layout.block(0);
    }
}
