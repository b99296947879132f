package dev.kith.internal.graph;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Searcher;

/** Walks the graph through all rows, allowed or not, and re-ranks the best of the allowed ones that it met. */
final class GraphSearcher implements Searcher {
    private final HnswEngine graph;
    private final NodeOrder nodes;
    private final NodeScorer scorer;
    private final BeamSearch walk;
    private final Reranker reranker;
    private final CandidateBuffer candidates = new CandidateBuffer();

    GraphSearcher(HnswEngine graph) {
        this.graph = graph;
        this.nodes = graph.nodes();
        this.scorer = nodes.scorer();
        this.walk = new BeamSearch(scorer, nodes.rows().size(), graph.degree());
        this.reranker = new Reranker(nodes.distance(), nodes.rows(), nodes::row);
    }

    @Override
    public void search(double[] query, Collector collector) {
        SearchRequest request = collector.request();
        int size = nodes.rows().size();
        int k = Math.min(request.k(), size);
        int width = Math.clamp(request.effort(), k, size);
        int hidden = collector.hidden();
        scorer.fromQuery(query);
        walk.run(graph.layers(), width, hidden < 0 ? _ -> false : node -> nodes.row(node) == hidden);
        collector.work().visited(walk.measured(), walk.measured() * scorer.nanos());

        // Keys may be negative, and a candidate buffer's may not.
        double least = walk.beamKey(0);
        int keep = keep(k, width);
        boolean beamSuffices = request.filter() == null && keep <= walk.size();
        candidates.reset(keep, beamSuffices ? walk.beamKey(keep - 1) - least : Double.POSITIVE_INFINITY, 0);
        for (int i = 0; i < walk.measured(); i++) {
            double key = walk.key(i) - least;
            if (key <= candidates.limit() && (request.filter() == null || collector.allows(nodes.row(walk.node(i))))) {
                candidates.add(key, walk.node(i));
            }
        }
        candidates.cutExactly();
        reranker.all(query, candidates, collector);
    }

    /** More than k where codes, or a projection, can hide a neighbour behind a few others. */
    private int keep(int k, int width) {
        NodeCodes codes = nodes.codes();
        long spare =
                codes == null ? 0 : codes.transform().projection() == null ? 2 + width / 16 + k / 8 : width / 2 + k / 2;
        return (int) Math.min(SearchRequest.ALL, k + spare);
    }
}
