package dev.kith.internal.graph;

import dev.kith.internal.kernel.FrontierKernel;
import dev.kith.internal.kernel.NodeGroup;
import dev.kith.internal.kernel.NodeKernel;
import dev.kith.internal.kernel.NodeLayout;

/** Finds the best estimate in each block of {@link EntryPoints}, and scores that node by its own code. Not thread-safe. */
final class EntryScorer {
    final int[] nodes;

    /** Their keys, less that of the origin. */
    final float[] keys;

    private final EntryPoints points;
    private final float squareShare;

    // A merge through the disk may map one of these tables and not the other, and a kernel takes one kind of memory.
    private final NodeKernel edgeKernel;
    private final NodeKernel codeKernel;

    EntryScorer(EntryPoints points, float squareShare) {
        this.points = points;
        this.squareShare = squareShare;
        edgeKernel = NodeKernel.of(points.layout().dimensions(), points.edges());
        codeKernel = NodeKernel.of(points.layout().dimensions(), points.codes());
        nodes = new int[points.layout().blocks()];
        keys = new float[nodes.length];
    }

    /** Fills {@link #nodes} and {@link #keys}, and returns the least key. The group is scratch space. */
    float score(QueryTables.Table origin, NodeGroup group) {
        float best = Float.POSITIVE_INFINITY;
        for (int first = 0; first < nodes.length; first += NodeGroup.CAPACITY) {
            group.size = Math.min(NodeGroup.CAPACITY, nodes.length - first);
            for (int member = 0; member < group.size; member++) {
                group.offsets[member] = points.layout().block(first + member);
                group.keys[member] = 0;
            }
            edgeKernel.estimate(points.edges(), group, 0, origin.entries, origin.step);
            for (int member = 0; member < group.size; member++) {
                int place = FrontierKernel.INSTANCE.argMin(group.estimates, member * NodeLayout.BLOCK_EDGES);
                nodes[first + member] = group.targets[place];
                group.offsets[member] = points.offset(first * NodeLayout.BLOCK_EDGES + place);
            }
            codeKernel.score(points.codes(), group, origin.residual, 0, squareShare);
            for (int member = 0; member < group.size; member++) {
                keys[first + member] = group.keys[member];
                best = group.keys[member] < best ? group.keys[member] : best;
            }
        }
        return best;
    }
}
