package dev.kith.internal.graph;

import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Prefetcher;
import java.util.stream.IntStream;

/** Scores the nodes of a {@link LayeredGraph} by the true distance, as int keys that sort alike. Not thread-safe. */
final class NodeScorer {
    private final NodeOrder nodes;
    private final Scorer scorer;
    private final Prefetcher prefetcher = new Prefetcher();
    private final double[] point;
    private final int[] rows = new int[Scorer.BLOCK];
    private final double[] distances = new double[Scorer.BLOCK];

    NodeScorer(NodeOrder nodes) {
        this.nodes = nodes;
        this.scorer = Scorer.of(nodes.distance(), nodes.rows());
        this.point = new double[nodes.rows().dimensions()];
    }

    void fromQuery(double[] query) {
        scorer.bind(query);
    }

    void fromNode(int node) {
        scorer.bind(nodes.rows().read(nodes.row(node), point));
    }

    void measure(int[] list, int count, int[] keys) {
        for (int first = 0; first < count; first += Scorer.BLOCK) {
            int block = toRows(list, first, count);
            scorer.score(rows, block, distances);
            for (int i = 0; i < block; i++) {
                // The upper half of a double keeps its whole range and six digits.
                keys[first + i] = (int) (SelectKernel.sortable(distances[i]) >> Integer.SIZE);
            }
        }
    }

    /** The largest true distance from a node to the listed ones, or 0. It makes that node the origin. */
    double farthest(int node, int[] list, int count) {
        fromNode(node);
        return IntStream.range(0, count)
                .mapToDouble(i -> scorer.distance(nodes.row(list[i])))
                .max()
                .orElse(0);
    }

    /** Starts to fetch nodes that will be scored, so that their cache misses overlap. */
    void fetch(int[] list, int count) {
        for (int first = 0; first < count; first += Scorer.BLOCK) {
            prefetcher.fetch(nodes.rows().data(), nodes.rows().rowBytes(), rows, toRows(list, first, count));
        }
    }

    private int toRows(int[] list, int first, int count) {
        int block = Math.min(Scorer.BLOCK, count - first);
        for (int i = 0; i < block; i++) {
            rows[i] = nodes.row(list[first + i]);
        }
        return block;
    }
}
