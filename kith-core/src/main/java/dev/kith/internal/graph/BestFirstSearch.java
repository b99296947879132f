package dev.kith.internal.graph;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.FetchKernel;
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

    /** A query is far once it lies this many radii from the origin, and no entry point is much nearer. */
    private static final float FAR = 32;

    /** Beyond the rank that sets the limit, this many times as many nodes are kept for the re-rank. */
    private static final int SPARE = 2;

    private static final int MIN_SPARE = 16;

    private static final int MIN_FRONTIER_TO_GUESS = 128;

    private final QuantizedGraph graph;
    private final MemorySegment nodes;
    private final NodeLayout layout;
    private final long nodeBytes;
    private final int fetchedBytes;
    private final float squareShare;
    private final NodeKernel kernel;
    private final FetchKernel fetcher;

    private final EntryScorer entries;
    private final SearchLimit limit;
    private final QueryTables tables;
    private final Frontier frontier;
    private final NearestNodes nearest = new NearestNodes();

    private final int[] step = new int[NODES_PER_STEP];
    private final NodeGroup group = new NodeGroup();

    /** For each member of the group, its node, or -1 if the filter rejects it. */
    private final int[] members = new int[NodeGroup.CAPACITY];

    /** Keeps the JIT from dropping the reads of {@link #fetcher}. */
    int checksum;

    /** The size of the frontier at which a guess of the limit would pay. */
    private int nextGuess;

    private boolean isUsual;

    BestFirstSearch(QuantizedGraph graph) {
        this.graph = graph;
        nodes = graph.nodes();
        layout = graph.layout();
        nodeBytes = layout.bytes();
        squareShare = graph.space().isDot() ? 0 : 1;
        kernel = NodeKernel.of(layout.dimensions(), nodes);
        fetcher = FetchKernel.of(nodes);
        fetchedBytes = kernel.fetchedBytes();
        entries = new EntryScorer(graph.entries(), squareShare);
        limit = new SearchLimit(graph);
        tables = new QueryTables(graph, kernel);
        frontier = new Frontier(graph.rows().size());
    }

    /** Starts on a query: makes its tables for the origin, and scores the entry points. */
    QueryTables.Table bind(float[] query) {
        QueryTables.Table origin = tables.bind(query);
        isUsual = graph.space().isDot() || graph.extent().isUsual(origin.key);
        float best = entries.score(origin, group);
        if (origin.key > FAR * FAR * graph.extent().radius() * graph.extent().radius() && -best < origin.key / 4) {
            tables.shiftKeys();
        }
        return origin;
    }

    /** Fills {@link #nearest} with allowed nodes, and says whether the rule stopped it within the budget of expansions. */
    boolean run(QueryTables.Table origin, StopRule rule, int budget, Collector collector) {
        nextGuess = MIN_FRONTIER_TO_GUESS + rule.rank();

        nearest.reset((1 + SPARE) * rule.rank() + MIN_SPARE);
        enter(origin, rule);
        int count = poll();
        for (; count > 0 && frontier.polled() <= budget; count = poll()) {
            checksum = fetcher.fetch(nodes, nodeBytes, fetchedBytes, step, count);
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
        int blocks = entries.nodes.length + 4 * tables.filled() + expanded * layout.blocks();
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

    SearchLimit limit() {
        return limit;
    }

    /** Whether the search went as far as a key, and kept the nodes up to it. */
    boolean covers(double key) {
        return key <= limit.value() && (!nearest.isFull() || key < nearest.key(nearest.size() - 1));
    }

    int row(int node) {
        return nodes.get(Layouts.INT, node * nodeBytes + NodeLayout.ROW);
    }

    private void enter(QueryTables.Table origin, StopRule rule) {
        limit.reset(isUsual ? rule.slack() : rule.cautiousSlack(), tables.shift());
        frontier.clear();
        for (int i = 0; i < entries.nodes.length; i++) {
            frontier.add(origin.key + entries.keys[i], entries.nodes[i], limit.value());
        }
    }

    /** Lists the next nodes to expand, and returns their number. */
    private int poll() {
        return frontier.poll(
                limit.value(), step, frontier.polled() < NODES_PER_STEP ? NODES_PER_STEP / 2 : NODES_PER_STEP);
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
        kernel.score(nodes, group, table.residual, table.key, squareShare);
        keep(rule);

        // Until enough nodes are expanded to set the limit, estimates bound it. Otherwise the first steps would
        // fill the frontier with nodes that are never needed. One block is enough for that only at a low rank.
        boolean guesses =
                nearest.size() < rule.rank() && (collector.request().filter() == null || collector.holdsOut());
        for (int block = 0; block < layout.blocks(); block++) {
            kernel.estimate(nodes, group, layout.block(block), table.entries, table.step);
            if (guesses) {
                limit.guess(group.estimates, rule.rank(), group.offsets[0]);
            }
            frontier.addTargets(group, limit.value());
        }
        if (guesses && frontier.size() >= nextGuess) {
            limit.guess(frontier.estimateOfRank(rule.rank()), group.offsets[0]);
            nextGuess = frontier.compact(limit.value()) + Math.max(MIN_FRONTIER_TO_GUESS, rule.rank());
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
            limit.set(nearest.key(rule.rank() - 1), nearest.node(rule.rank() - 1) * nodeBytes);
        }
    }
}
