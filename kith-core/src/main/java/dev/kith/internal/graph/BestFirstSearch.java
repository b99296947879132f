package dev.kith.internal.graph;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.NodeGroup;
import dev.kith.internal.kernel.NodeKernel;
import dev.kith.internal.kernel.NodeLayout;
import java.lang.foreign.MemorySegment;

/**
 * The walk through a {@link QuantizedGraph}. It expands the nodes with the best estimates, allowed or not. An expanded
 * node gets a key from its own 8-bit code, and that is the base of the estimates of its neighbours. Not thread-safe.
 */
final class BestFirstSearch {
    /** Nodes that are fetched together, so that their cache misses overlap. The first steps take half as many. */
    private static final int NODES_PER_STEP = 4;

    /** Above every estimate, and below that of an empty slot. */
    private static final float NO_LIMIT = 1e38f;

    /** A query is far once it lies this many radii from the origin, and no entry point is much nearer. */
    private static final float FAR = 32;

    /** The processor's own prefetcher takes over after these, and no node is shorter. */
    private static final int FETCHED_BYTES = 448;

    private static final int CACHE_LINE = 64;

    /** Beyond the rank that sets the limit, this many times as many nodes are kept for the re-rank. */
    private static final int SPARE = 2;

    private static final int MIN_SPARE = 16;

    /** A limit is guessed where it would keep at least this many more edges out of the frontier. */
    private static final int SPARE_EDGES = 3;

    private static final int BISECTIONS = 6;
    private static final float DEVIATIONS = 2;

    private final QuantizedGraph graph;
    private final MemorySegment nodes;
    private final NodeLayout layout;
    private final long nodeBytes;
    private final boolean isDot;
    private final NodeKernel kernel;

    /** A merge through the disk maps the nodes but perhaps not these, and a kernel takes one kind of memory. */
    private final NodeKernel entryEdgeKernel;

    private final NodeKernel entryCodeKernel;
    private final QueryTables tables;
    private final Frontier frontier;
    private final NearestNodes nearest = new NearestNodes();

    private final int[] step = new int[NODES_PER_STEP];
    private final NodeGroup group = new NodeGroup();

    /** For each member of the group, its node, or -1 if the filter rejects it. */
    private final int[] members = new int[NodeGroup.CAPACITY];

    private final int[] entries;
    private final float[] entryKeys;

    /** Keeps the JIT from dropping the reads of {@link #fetch}. */
    int checksum;

    private float slack;
    private float limit;
    private float margin;
    private float noise;

    BestFirstSearch(QuantizedGraph graph) {
        this.graph = graph;
        nodes = graph.nodes();
        layout = graph.layout();
        nodeBytes = layout.bytes();
        isDot = graph.space().isDot();
        kernel = NodeKernel.of(layout.dimensions(), nodes);
        entryEdgeKernel = NodeKernel.of(layout.dimensions(), graph.entries().edges());
        entryCodeKernel = NodeKernel.of(layout.dimensions(), graph.entries().codes());
        tables = new QueryTables(graph, kernel);
        frontier = new Frontier(kernel, graph.rows().size());
        entries = new int[graph.entries().layout().blocks()];
        entryKeys = new float[entries.length];
    }

    /** Fills {@link #nearest} with allowed nodes, and says whether the rule stopped it within the budget of expansions. */
    boolean run(float[] query, StopRule rule, int budget, Collector collector) {

        limit = NO_LIMIT;
        margin = 0;
        noise = 0;
        nearest.reset((1 + SPARE) * rule.rank() + MIN_SPARE);
        QueryTables.Table origin = tables.bind(query);
        slack = isDot || graph.extent().isUsual(origin.key) ? rule.slack() : rule.cautiousSlack();
        enter(origin);
        int count = poll();
        for (; count > 0 && frontier.polled() <= budget; count = poll()) {
            fetch(count);
            for (int next = 0; next < count; ) {
                int anchor = anchor(step[next]);
                for (group.size = 0; next < count && anchor(step[next]) == anchor; next++) {
                    join(step[next], collector);
                }
                if (group.size > 0) {
                    expand(tables.get(anchor), rule, collector);
                }
            }
        }
        int expanded = frontier.polled();
        int blocks = entries.length + 4 * tables.filled() + expanded * layout.blocks();
        collector
                .work()
                .visited(
                        blocks * NodeLayout.BLOCK_EDGES,
                        CostModel.graph(expanded, nodeBytes, blocks, layout.dimensions()));
        return count == 0;
    }

    NearestNodes nearest() {
        return nearest;
    }

    /** How far beyond the key of the rule's rank the search went. */
    float margin() {
        return margin;
    }

    /** By about how much rounding can put the key of the rule's rank off, so that ties are not lost to it. */
    float noise() {
        return noise;
    }

    /** Whether the search went as far as a key, and kept the nodes up to it. */
    boolean covers(double key) {
        return key <= limit && (!nearest.isFull() || key < nearest.key(nearest.size() - 1));
    }

    int row(int node) {
        return nodes.get(Layouts.INT, node * nodeBytes + NodeLayout.ROW);
    }

    /** Opens the entry point with the best estimate in each block, under the key from its own code. */
    private void enter(QueryTables.Table origin) {
        EntryPoints points = graph.entries();
        float best = NO_LIMIT;
        for (int first = 0; first < entries.length; first += NodeGroup.CAPACITY) {
            group.size = Math.min(NodeGroup.CAPACITY, entries.length - first);
            for (int member = 0; member < group.size; member++) {
                group.offsets[member] = points.layout().block(first + member);
                group.keys[member] = 0;
            }
            entryEdgeKernel.estimate(points.edges(), group, 0, origin.entries, origin.step);
            for (int member = 0; member < group.size; member++) {
                int place = kernel.argMin(group.estimates, member * NodeLayout.BLOCK_EDGES);
                entries[first + member] = group.targets[place];
                group.offsets[member] = points.offset(first * NodeLayout.BLOCK_EDGES + place);
            }
            entryCodeKernel.score(points.codes(), group, origin.residual, 0, isDot ? 0 : 1);
            for (int member = 0; member < group.size; member++) {
                entryKeys[first + member] = group.keys[member];
                best = group.keys[member] < best ? group.keys[member] : best;
            }
        }
        if (origin.key > FAR * FAR * graph.extent().radius() * graph.extent().radius() && -best < origin.key / 4) {
            tables.shiftKeys();
        }
        frontier.clear();
        for (int block = 0; block < entries.length; block++) {
            frontier.add(origin.key + entryKeys[block], entries[block], limit);
        }
    }

    /** Lists the next nodes to expand, and returns their number. */
    private int poll() {
        return frontier.poll(limit, step, frontier.polled() < NODES_PER_STEP ? NODES_PER_STEP / 2 : NODES_PER_STEP);
    }

    private int anchor(int node) {
        return graph.anchors().length == 1 ? 0 : nodes.get(Layouts.INT, node * nodeBytes + NodeLayout.ANCHOR);
    }

    private void join(int node, Collector collector) {
        boolean isAllowed = collector.request().filter() == null || collector.allows(row(node));
        // A held-out row's edges would lead straight to its neighbours, and a real query has none.
        if (isAllowed || !collector.holdsOut()) {
            members[group.size] = isAllowed ? node : -1;
            group.offsets[group.size++] = node * nodeBytes;
        }
    }

    /** Expands the group, whose nodes share an anchor. */
    private void expand(QueryTables.Table table, StopRule rule, Collector collector) {
        kernel.score(nodes, group, table.residual, table.key, isDot ? 0 : 1);
        keep(rule);

        for (int block = 0; block < layout.blocks(); block++) {
            kernel.estimate(nodes, group, layout.block(block), table.entries, table.step);
            if (nearest.size() < rule.rank() && (collector.request().filter() == null || collector.holdsOut())) {
                guessLimit(rule);
            }
            frontier.addTargets(group, limit);
        }
    }

    private void keep(StopRule rule) {
        int bestRank = rule.rank();
        for (int member = 0; member < group.size; member++) {
            if (members[member] >= 0) {
                bestRank = Math.min(bestRank, nearest.add(group.keys[member], members[member]));
            }
        }
        if (bestRank < rule.rank() && nearest.size() >= rule.rank()) {
            lowerLimit(rule);
        }
    }

    private void lowerLimit(StopRule rule) {
        float key = nearest.key(rule.rank() - 1);
        long offset = nearest.node(rule.rank() - 1) * nodeBytes;
        margin = slack * span(key, offset) + codeNoise(offset);
        // The error of a key is the code's error along one direction, times twice the distance.
        noise = 2 * DEVIATIONS * (float) Math.sqrt(span(key, offset) * codeNoise(offset) / layout.dimensions());
        limit = key + margin;
    }

    /**
     * Until enough nodes are expanded to set the limit, the estimates of one node's edges bound it. Otherwise the first
     * steps would fill the frontier with nodes that are never needed.
     */
    private void guessLimit(StopRule rule) {
        float[] estimates = group.estimates;
        if (DenseKernel.INSTANCE.countAtMost(estimates, NodeLayout.BLOCK_EDGES, limit) <= rule.rank() + SPARE_EDGES) {
            return;
        }
        long offset = group.offsets[0];
        float low = estimates[kernel.argMin(estimates, 0)];
        float high = Math.min(limit, low + 2 * span(low, offset));
        float guess = NO_LIMIT;
        for (int i = 0; i < BISECTIONS; i++) {
            float middle = (low + high) / 2;
            boolean isEnough =
                    DenseKernel.INSTANCE.countAtMost(estimates, NodeLayout.BLOCK_EDGES, middle) >= rule.rank();
            guess = isEnough ? middle : guess;
            high = isEnough ? middle : high;
            low = isEnough ? low : middle;
        }
        limit = Math.min(limit, guess + Math.max(0, slack) * span(guess, offset) + codeNoise(offset));
    }

    /** The squared distance that a margin is a share of, at the key of a node. */
    private float span(float key, long offset) {
        if (isDot) {
            // The squared distance between the two directions, in units of the key.
            float length = (float) Math.sqrt(nodes.get(Layouts.FLOAT, offset + NodeLayout.SQUARE));
            return Math.max(0, 2 * Math.min(length, graph.extent().radius()) + key);
        }
        // Seen from afar, all nodes lie within a small share of the distance, so the radius takes its place.
        float square = Math.max(0, key + tables.shift());
        return Math.min(square, (float) Math.sqrt(square) * graph.extent().radius());
    }

    /** The squared distance by which its own code misses a node. Nodes that are nearer than this are in no known order. */
    private float codeNoise(long offset) {
        float unit = nodes.get(Layouts.FLOAT, offset + NodeLayout.SCALE) * 0x1p24f;
        return isDot ? 0 : unit * unit * layout.dimensions() / 12;
    }

    /** Java has no prefetch instruction, so this reads a byte of each line. The misses of all nodes then overlap. */
    private void fetch(int count) {
        long first = step[0] * nodeBytes;
        long second = step[Math.min(1, count - 1)] * nodeBytes;
        long third = step[Math.min(2, count - 1)] * nodeBytes;
        long fourth = step[count - 1] * nodeBytes;
        int sum = 0;
        long at = 0;
        do {
            sum += nodes.get(Layouts.BYTE, first + at)
                    + nodes.get(Layouts.BYTE, second + at)
                    + nodes.get(Layouts.BYTE, third + at)
                    + nodes.get(Layouts.BYTE, fourth + at);
            at += CACHE_LINE;
        } while (at != FETCHED_BYTES);
        checksum = sum;
    }
}
