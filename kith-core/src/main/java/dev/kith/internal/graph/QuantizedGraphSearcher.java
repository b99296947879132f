package dev.kith.internal.graph;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;

/** Places queries in a {@link QuantizedGraph}'s space, walks the graph, and re-ranks the best nodes. */
final class QuantizedGraphSearcher implements Searcher {

    /** A walk gives way to a scan once it has expanded one node in this many, which costs about as much. */
    private static final int NODES_PER_EXPANSION = 8;

    private static final int MIN_BUDGET = 512;

    /** A scan of this many rows is over before a walk has found its entry point. */
    private static final int MAX_SCANNED_ROWS = 128;

    // The share of the walk's margin that the re-rank allows for the error of a key, without and with a projection.
    private static final double CODE_ERROR = 0.1;
    private static final double PROJECTION_ERROR = 0.3;

    private final QuantizedGraph graph;
    private final GraphSpace space;
    private final MetricTransform.Probe probe;
    private final PointTransformer transformer;
    private final GraphSpace.Mapper mapper;
    private final BestFirstSearch walk;
    private final Scorer scorer;
    private final Prefetcher prefetcher = new Prefetcher();
    private final Searcher scan;
    private final int budget;
    private final double[] direction;

    private final int[] block = new int[Scorer.BLOCK];
    private StopRule rule = StopRule.of(1, 1);

    QuantizedGraphSearcher(QuantizedGraph graph) {
        this.graph = graph;
        space = graph.space();
        probe = new MetricTransform.Probe(space.transform().space(), RowEncoding.DOUBLE);
        transformer = new PointTransformer(space.transform());
        mapper = new GraphSpace.Mapper(space);
        walk = new BestFirstSearch(graph);
        scorer = Scorer.of(space.distance(), graph.rows());
        scan = new FlatEngine(graph.rows(), space.distance()).searcher();
        int size = graph.rows().size();
        budget = size <= MAX_SCANNED_ROWS ? 0 : Math.max(MIN_BUDGET, size / NODES_PER_EXPANSION);
        direction = new double[graph.rows().dimensions()];
    }

    @Override
    public void search(double[] query, Collector collector) {
        SearchRequest request = collector.request();
        int k = Math.min(request.k(), graph.rows().size());
        if (rule.k() != k || rule.effort() != request.effort()) {
            rule = StopRule.of(k, request.effort());
        }
        collector.work().visited(0, space.queryNanos());
        scorer.bind(query);
        double length = transform(query);
        if (length > 0
                && rule.rank() < budget
                && walk.run(mapper.map(transformer.finish(), 0), rule, budget, collector)) {
            rerank(length, collector);
        } else {
            scan.search(query, collector);
        }
    }

    /** Gives the query to the transformer. Returns its length under dot product, 0 if it has no direction, or else 1. */
    private double transform(double[] query) {
        transformer.start(1);
        if (!space.isDot()) {
            transformer.add(probe.bind(query));
            return probe.slack() == Double.POSITIVE_INFINITY ? 0 : 1;
        }
        // The transformer scales the direction back to length 1.
        double length = Points.direction(query, direction);
        double factor = 1 / space.transform().scale();
        for (int i = 0; i < direction.length; i++) {
            direction[i] *= factor;
        }
        transformer.add(direction);
        return length;
    }

    /**
     * Scores the best k nodes, and then those that may yet beat the k-th. A key is off by rounding, and short by what a
     * projection drops. The least such gap among the scored nodes stands for the gaps of the others.
     */
    private void rerank(double queryLength, Collector collector) {
        NearestNodes nearest = walk.nearest();
        double allowance =
                walk.noise() + Math.max(0, walk.margin()) * (space.axes() == null ? CODE_ERROR : PROJECTION_ERROR);
        double leastGap = Double.POSITIVE_INFINITY;
        for (int from = 0, to = Math.min(rule.k(), nearest.size()); from < to; ) {
            int count = Math.min(block.length, to - from);
            for (int i = 0; i < count; i++) {
                block[i] = walk.row(nearest.node(from + i));
            }
            prefetcher.fetch(graph.rows().data(), graph.rows().rowBytes(), block, count);
            double[] distances = scorer.scoreBlock(block, count);
            collector.work().scored(count, graph.rows());
            for (int i = 0; i < count; i++) {
                collector.offer(distances[i], block[i]);
                double gap = space.key(distances[i], queryLength) - nearest.key(from++);
                leastGap = gap < leastGap ? gap : leastGap;
            }
            if (from == to) {
                double limit = space.key(collector.bound(), queryLength) - leastGap + allowance;
                int end = Math.min(nearest.size(), from + Math.max(2, rule.k() / 2));
                while (to < end && nearest.key(to) <= limit) {
                    to++;
                }
            }
        }
    }
}
