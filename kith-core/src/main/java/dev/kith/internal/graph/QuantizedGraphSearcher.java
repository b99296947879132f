package dev.kith.internal.graph;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.kernel.Uninlined;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.metric.ByteScorer;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;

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

    /** Behind a projection, at least this many nodes are scored, since the gaps of fewer say little about the others'. */
    private static final int MIN_GAPS = 6;

    /**
     * Beyond rejected rows, the allowed ones with the least keys are those that a projection shortens most. Their gaps
     * overstate the others' by up to this share of the squared distance.
     */
    private static final double BIAS_IF_ALL_REJECTED = 0.12;

    /** A filter that passes more than this share of the nearest rows leaves the calibrated margin wide enough. */
    private static final double EVEN_PASS_RATE = 0.7;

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
        scorer = graph.rerankRows().scorer(space.distance());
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
        double length = Uninlined.call(() -> transform(query));
        if (length == 0 || !searchGraph(Uninlined.call(() -> mapper.map(transformer.finish(), 0)), length, collector)) {
            scan.search(query, collector);
        }
    }

    /**
     * Answers by the graph, unless that would pass the budget. Where a filter rejects many of the nearest rows, the first
     * allowed ones lie in a dense shell, in which a projection scrambles their order. The beam is then widened until the
     * walk has covered all that the re-rank asks for.
     */
    private boolean searchGraph(float[] point, double queryLength, Collector collector) {
        for (StopRule tried = rule; tried.rank() < budget && walk(point, tried, collector); tried = tried.wider()) {
            double needed = Uninlined.call(() -> rerank(queryLength, collector));
            if (space.axes() == null
                    || collector.holdsOut()
                    || collector.passRate() > EVEN_PASS_RATE
                    || walk.covers(needed)) {
                return true;
            }
            collector.clear();
        }
        return false;
    }

    private boolean walk(float[] point, StopRule tried, Collector collector) {
        QueryTables.Table origin = Uninlined.call(() -> walk.bind(point));
        return Uninlined.call(() -> walk.run(origin, tried, budget, collector));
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
     *
     * @return the largest key that a node within the answer's distance may have
     */
    private double rerank(double queryLength, Collector collector) {
        NearestNodes nearest = walk.nearest();
        Rows read = scorer instanceof ByteScorer bytes ? bytes.rowsInUse() : scorer.rows();
        double allowance = walk.limit().noise()
                + Math.max(0, walk.limit().margin()) * (space.axes() == null ? CODE_ERROR : PROJECTION_ERROR);
        double bias =
                space.axes() == null || collector.holdsOut() ? 0 : BIAS_IF_ALL_REJECTED * (1 - collector.passRate());
        double leastGap = Double.POSITIVE_INFINITY;
        double limit = Double.NEGATIVE_INFINITY;
        for (int from = 0,
                        to = Math.min(space.axes() == null ? rule.k() : Math.max(rule.k(), MIN_GAPS), nearest.size());
                from < to; ) {
            int count = Math.min(block.length, to - from);
            for (int i = 0; i < count; i++) {
                block[i] = walk.row(nearest.node(from + i));
            }
            prefetcher.fetch(read.data(), read.rowBytes(), block, count);
            double[] distances = scorer.scoreBlock(block, count);
            collector.work().scored(count, read);
            for (int i = 0; i < count; i++) {
                collector.offer(distances[i], block[i]);
                double gap = space.key(distances[i], queryLength) - nearest.key(from++);
                leastGap = gap < leastGap ? gap : leastGap;
            }
            if (from == to) {
                limit = (1 + bias) * space.key(collector.bound(), queryLength) - leastGap + allowance;
                int end = Math.min(nearest.size(), from + Math.max(2, rule.k() / 2));
                while (to < end && nearest.key(to) <= limit) {
                    to++;
                }
            }
        }
        return limit;
    }
}
