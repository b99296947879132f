package dev.kith.internal.graph;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Searcher;
import java.util.function.IntPredicate;

/** Walks a {@link LayeredGraph} through all rows, allowed or not, and offers the best of the allowed ones that it met. */
final class LayeredGraphSearcher implements Searcher {
    /** A beam of about this width covers the neighbourhood that one node's edges span. */
    private static final double EFFORT_WITHIN_EDGES = 8;

    private final LayeredGraph graph;
    private final int[] edges;
    private final NodeOrder nodes;
    private final NodeScorer scorer;
    private final BeamSearch beam;
    private final Reranker reranker;
    private final CandidateBuffer candidates = new CandidateBuffer();

    LayeredGraphSearcher(LayeredGraph graph) {
        this.graph = graph;
        this.edges = new int[graph.degree()];
        this.nodes = graph.nodes();
        this.scorer = nodes.scorer();
        this.beam = new BeamSearch(scorer, nodes.rows().size(), graph.degree());
        this.reranker = new Reranker(nodes.distance(), nodes.rows(), nodes::row);
    }

    @Override
    public void search(double[] query, Collector collector) {
        SearchRequest request = collector.request();
        int k = Math.min(request.k(), nodes.rows().size());
        IntPredicate barred = collector.holdsOut() ? node -> !collector.allows(nodes.row(node)) : _ -> false;
        scorer.fromQuery(query);
        beam.run(graph.layers(), Math.clamp(request.effort(), k, nodes.rows().size()), barred);
        collector.work().visited(beam.measured(), beam.measured() * CostModel.graphRow(nodes.rows()));

        // Keys may be negative, and those of candidates may not.
        double least = beam.beamKey(0);
        boolean beamSuffices = request.filter() == null && k <= beam.size();
        candidates.reset(k, beamSuffices ? beam.beamKey(k - 1) - least : Double.POSITIVE_INFINITY, 0);
        for (int i = 0; i < beam.measured(); i++) {
            double key = beam.key(i) - least;
            if (key <= candidates.limit() && (request.filter() == null || collector.allows(nodes.row(beam.node(i))))) {
                candidates.add(key, beam.node(i));
            }
        }
        candidates.cutExactly();
        reranker.all(query, candidates, collector);
    }

    /**
     * A query among the rows has its neighbours about as near as the nearest node has its edges. One that lies farther
     * off needs a wider beam, by a power of that ratio.
     */
    @Override
    public boolean fellShort(Collector found, double recall) {
        int node = beam.beamNode(0);
        int count = graph.layers().getLast().read(node, edges, 0);
        double longest = scorer.farthest(node, edges, count);
        SearchRequest request = found.request();
        double reach = longest * Math.sqrt(Math.sqrt(Math.max(1, request.effort() / EFFORT_WITHIN_EDGES)));
        return longest > 0 && found.size() == request.k() && found.bound() > reach;
    }
}
