package dev.kith.internal.graph;

import dev.kith.internal.kernel.ByteKernel;
import dev.kith.internal.kernel.FrontierKernel;
import dev.kith.internal.kernel.NodeGroup;
import dev.kith.internal.kernel.NodeKernel;
import dev.kith.internal.kernel.NodeLayout;
import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;

/**
 * Calls the kernels of a search on empty nodes, so that the JIT compiles them while a graph is still being linked. Until
 * then they box every vector, and the first searches, such as those that calibrate a recall, would take seconds. Not
 * thread-safe.
 */
final class NodeDrill {
    /** The JIT compiles a method fully after 5,000 calls. */
    static final int ROUNDS = 6000;

    private final NodeLayout layout;
    private final MemorySegment node;
    private final NodeKernel kernel;
    private final ByteKernel byteKernel;
    private final NodeGroup group = new NodeGroup();
    private final QueryTables.Table table;
    private final int[] tags = new int[3 * FrontierKernel.STRIPES];
    private final int[] minima = new int[FrontierKernel.STRIPES];
    private final byte[] bytes = new byte[200];
    private final double[] distances = new double[2];

    NodeDrill(int dimensions) {
        layout = NodeLayout.of(dimensions, NodeLayout.BLOCK_EDGES);
        node = Memory.collected(layout.bytes());
        kernel = NodeKernel.of(dimensions, node);
        byteKernel = ByteKernel.of(node);
        table = new QueryTables.Table(dimensions);
        group.size = 2;
    }

    void run() {
        kernel.fillTables(table.residual, 1, table.entries);
        kernel.score(node, group, table.residual, 0, 1);
        kernel.estimate(node, group, layout.block(0), table.entries, 1);
        FrontierKernel.INSTANCE.below(group.estimates, 0, 1);
        FrontierKernel.INSTANCE.argMin(group.estimates, 0);
        FrontierKernel.INSTANCE.stripeMinima(tags, tags.length, minima);
        FrontierKernel.INSTANCE.leastAbove(minima, 0);
        byteKernel.distances(node, tags, distances.length, Byte.MIN_VALUE, bytes, distances);
    }
}
