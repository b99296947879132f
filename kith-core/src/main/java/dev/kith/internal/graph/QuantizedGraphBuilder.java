package dev.kith.internal.graph;

import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.kernel.NodeLayout;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.lists.RowNeighbors;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Builds a {@link QuantizedGraph}: lists, then edges, then the codes inside the nodes. */
final class QuantizedGraphBuilder {
    private static final int ROWS_PER_LIST = 256;
    private static final int NODES_PER_CHUNK = 256;

    /** A projection is weighed as if a search scanned this many 8-bit codes, which costs what a walk does. */
    private static final int EQUIVALENT_SCAN = 2500;

    /** Unless it shrinks the nodes by this factor, projecting one query and re-ranking more rows cost more than they save. The search for edges may still use it. */
    private static final int MIN_SHRINKAGE = 3;

    private static final int MIN_ENTRIES = 128;
    private static final int USUAL_MAX_ENTRIES = 1024;

    private final Rows rows;
    private final int degree;
    private final BuildContext context;
    private final Workers workers;

    /** The edges, with the lists that they came from and the points that they were chosen among. */
    private record Linked(RankedEdges graph, Grouping lists, GraphSpace space, NodePoints points) {}

    QuantizedGraphBuilder(Rows rows, int degree, BuildContext context) {
        this.rows = rows;
        this.degree = degree;
        this.context = context;
        this.workers = context.workers();
    }

    QuantizedGraph build() {
        Distance distance = context.distance();

        if (!(distance instanceof Distance.Dot)) {
            return encode(link(rows, context));
        }
        double radius = MobiusTransform.typicalLength(rows, context.seed());
        Linked inverted = link(MobiusTransform.invert(rows, radius, workers), context.withDistance(Distance.EUCLIDEAN));
        GraphSpace space = GraphSpace.ofDot(distance, rows, radius, context.seed());
        NodePoints points = space.place(rows, inverted.lists.items(), workers);
        return encode(new Linked(inverted.graph, inverted.lists, space, points));
    }

    private Linked link(Rows source, BuildContext euclidean) {
        int size = source.size();
        QuantizerTransform transform = QuantizerTransform.fit(
                source,
                euclidean,
                new ScanProfile(EQUIVALENT_SCAN, false, NodeLayout.GROUP / CodeKernel.STAGE_COORDINATES));

        int listCount = Math.clamp(Math.min(size / ROWS_PER_LIST, Math.round(3 * Math.sqrt(size))), 1, size);
        RowNeighbors lists = new RowNeighbors(source, transform, listCount, euclidean);
        ListAssignment assignment = lists.assignment();
        boolean projectsNodes = MIN_SHRINKAGE * transform.dimensions() <= source.dimensions();
        GraphSpace space = GraphSpace.of(
                euclidean.distance(), projectsNodes ? transform : GraphSpace.unprojected(transform), context.seed());
        NodePoints points = space.place(source, assignment.lists().items(), workers);
        return new Linked(RankedEdges.build(lists, points, degree, context), assignment.lists(), space, points);
    }

    private QuantizedGraph encode(Linked linked) {
        NodePoints points = linked.points;
        boolean isDot = linked.space.isDot();
        int[] starts = linked.lists.starts();
        ListSummary[] lists = new ListSummary[starts.length - 1];
        workers.silent()
                .run(
                        "summarizing",
                        lists.length,
                        1,
                        () -> (list, _) ->
                                lists[list] = ListSummary.of(points, linked.graph.forward(), starts, list, isDot));

        // Anchor 0 is the origin.
        List<float[]> anchors = new ArrayList<>(List.of(new float[points.dimensions()]));
        int[] anchorOfNode = new int[points.size()];
        for (int list = 0; list < lists.length; list++) {
            if (lists[list].isTight()) {
                Arrays.fill(anchorOfNode, starts[list], starts[list + 1], anchors.size());
                anchors.add(lists[list].mean());
            }
        }

        NodeLayout layout = NodeLayout.of(points.dimensions(), degree);
        MemorySegment nodes = Memory.allocate((long) points.size() * layout.bytes());
        workers.run("encoding", points.size(), NODES_PER_CHUNK, () -> {
            NodeEncoder encoder = new NodeEncoder(points, layout, isDot);
            int[] targets = new int[degree];
            return (from, to) -> {
                for (int node = from; node < to; node++) {
                    int anchor = anchorOfNode[node];
                    encoder.start(node, linked.lists.items()[node], anchor, anchors.get(anchor));
                    encoder.encodeEdges(targets, linked.graph.targets(node, targets));
                    encoder.write(nodes, node);
                }
            };
        });
        EntryPoints entries = EntryPoints.encode(entryNodes(lists, points.size()), points, isDot);
        return new QuantizedGraph(
                RerankRows.of(rows, linked.space, workers),
                linked.space,
                degree,
                nodes,
                entries,
                anchors.toArray(float[][]::new),
                Extent.of(points, isDot, context.seed()));
    }

    /**
     * A tight list may be a cluster that no edge leads into, so it always has an entry. Well-connected lists need none, since
     * a few steps from elsewhere cost less than scoring an entry for each. Other lists and then random nodes fill up the blocks.
     */
    private int[] entryNodes(ListSummary[] lists, int size) {
        int[] shuffled = Sampling.stratified(lists.length, lists.length, context.seed());
        int[] chosen = IntStream.range(0, lists.length)
                .filter(i -> lists[shuffled[i]].isTight()
                        || i < (lists[shuffled[i]].isWellConnected() ? MIN_ENTRIES : USUAL_MAX_ENTRIES))
                .map(i -> lists[shuffled[i]].entry())
                .filter(node -> node >= 0)
                .toArray();
        int count = Math.max(MIN_ENTRIES, Math.ceilDiv(chosen.length, NodeLayout.BLOCK_EDGES) * NodeLayout.BLOCK_EDGES);
        return IntStream.concat(Arrays.stream(chosen), Arrays.stream(Sampling.stratified(size, count, context.seed())))
                .distinct()
                .limit(count)
                .toArray();
    }
}
