package dev.kith.internal.graph;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;

/** Measures by the true distance, whatever that is. */
final class ExactNodeScorer implements NodeScorer {
    private final NodeOrder nodes;
    private final Scorer scorer;
    private final Prefetcher prefetcher = new Prefetcher();
    private final double[] point;
    private final int[] rows = new int[Scorer.BLOCK];
    private final double[] distances = new double[Scorer.BLOCK];

    ExactNodeScorer(NodeOrder nodes) {
        this.nodes = nodes;
        this.scorer = Scorer.of(nodes.distance(), nodes.rows());
        this.point = new double[nodes.rows().dimensions()];
    }

    @Override
    public void fromQuery(double[] query) {
        scorer.bind(query);
    }

    @Override
    public void fromNode(int node) {
        scorer.bind(nodes.rows().read(nodes.row(node), point));
    }

    @Override
    public void measure(int[] list, int count, int[] keys) {
        for (int first = 0; first < count; first += Scorer.BLOCK) {
            int block = toRows(list, first, count);
            scorer.score(rows, block, distances);
            for (int i = 0; i < block; i++) {
                // The upper half of a double keeps its whole range and six digits.
                keys[first + i] = (int) (SelectKernel.sortable(distances[i]) >> Integer.SIZE);
            }
        }
    }

    @Override
    public void fetch(int[] list, int count) {
        for (int first = 0; first < count; first += Scorer.BLOCK) {
            prefetcher.fetch(nodes.rows().data(), nodes.rows().rowBytes(), rows, toRows(list, first, count));
        }
    }

    @Override
    public double nanos() {
        return CostModel.graphRow(nodes.rows());
    }

    private int toRows(int[] list, int first, int count) {
        int block = Math.min(Scorer.BLOCK, count - first);
        for (int i = 0; i < block; i++) {
            rows[i] = nodes.row(list[first + i]);
        }
        return block;
    }
}
