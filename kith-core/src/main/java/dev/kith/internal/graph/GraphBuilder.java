package dev.kith.internal.graph;

import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds a {@link HnswEngine}. The upper layers are small, and made by insertion. Under Euclidean geometry the bottom layer
 * is made in bulk from partition searches; under any other distance it is made by insertion too.
 */
final class GraphBuilder {
    /** Each layer has this many times the nodes of the one above. */
    static final int LAYER_RATIO = 32;

    private static final int CANDIDATES = 64;
    private static final int ROWS_PER_LIST = 256;
    private static final int NOISE_SAMPLE = 64;

    /** Codes are used if a typical candidate's squared distance is at least this many times their noise. */
    private static final double MIN_SIGNAL = 10;

    /** A projection is weighed as if a search scanned this many codes, which costs what a walk does. */
    private static final int EQUIVALENT_SCAN = 10_000;

    private final Rows rows;
    private final int degree;
    private final BuildContext context;

    GraphBuilder(Rows rows, int degree, BuildContext context) {
        this.rows = rows;
        this.degree = degree;
        this.context = context;
    }

    HnswEngine build() {
        if (!MetricTransform.isEuclidean(context.distance()) || rows.dimensions() > QuantizerTransform.MAX_DIMENSIONS) {
            int[] shuffled = Sampling.stratified(rows.size(), rows.size(), context.seed());
            NodeOrder nodes = new NodeOrder(rows, context.distance(), Memory.of(shuffled), null);
            return finish(nodes, insertLayers(nodes, rows.size()));
        }
        QuantizerTransform transform = QuantizerTransform.fit(rows, context, new ScanProfile(EQUIVALENT_SCAN, false));
        int listCount = Math.clamp(
                Math.min(rows.size() / ROWS_PER_LIST, Math.round(3 * Math.sqrt(rows.size()))), 1, rows.size());
        ListAssignment assignment =
                ListAssignment.build(rows, transform, listCount, ListAssignment.Training.QUICK, context);
        InvertedLists lists = InvertedLists.build(rows, transform, assignment, context.workers());
        int[] byList = assignment.lists().items();
        int[] rowOfNode = number(byList);
        NodeCodes codes = NodeCodes.build(rows, rowOfNode, transform, context);
        NodeOrder nodes = new NodeOrder(
                rows,
                context.distance(),
                Memory.of(rowOfNode),
                typicalSquare(lists) >= MIN_SIGNAL * codes.noise() ? codes : null);

        List<GraphLayer> layers = insertLayers(nodes, rows.size() / LAYER_RATIO);
        GraphLayer bottom = GraphLayer.empty(rows.size(), degree);
        link(lists, byList, rowOfNode, nodes, bottom);
        new EdgeLinker(nodes, bottom, context.workers()).reverse(0, rows.size());
        layers.add(bottom);
        return finish(nodes, layers);
    }

    private static HnswEngine finish(NodeOrder nodes, List<GraphLayer> layers) {
        layers.getLast().connect();
        return new HnswEngine(nodes, List.copyOf(layers));
    }

    /** The layers from the top down to the one of this size. */
    private List<GraphLayer> insertLayers(NodeOrder nodes, int size) {
        if (size == 0) {
            return new ArrayList<>();
        }
        List<GraphLayer> layers = insertLayers(nodes, size / LAYER_RATIO);
        GraphLayer layer = GraphLayer.empty(size, degree);
        new EdgeLinker(nodes, layer, context.workers()).insertAll(layers);
        layers.add(layer);
        return layers;
    }

    /** A random sample for the upper layers, and then the others list by list, so that neighbours share pages. */
    private int[] number(int[] byList) {
        int[] upper = Sampling.stratified(rows.size(), rows.size() / LAYER_RATIO, context.seed());
        BitSet isUpper = new BitSet(rows.size());
        Arrays.stream(upper).forEach(isUpper::set);
        return IntStream.concat(Arrays.stream(upper), Arrays.stream(byList).filter(row -> !isUpper.get(row)))
                .toArray();
    }

    /** The median, over some rows, of the squared distance to their farthest candidate. */
    private double typicalSquare(InvertedLists lists) {
        int[] sample = Sampling.stratified(rows.size(), NOISE_SAMPLE, context.seed());
        double[] farthest = new double[sample.length];
        new CandidateSearcher(lists, degree)
                .find(
                        sample,
                        0,
                        sample.length,
                        (query, candidates) -> farthest[query] = IntStream.range(0, candidates.size())
                                .mapToDouble(candidates::key)
                                .max()
                                .orElse(0));
        Arrays.sort(farthest);
        return farthest[farthest.length / 2];
    }

    private void link(InvertedLists lists, int[] byList, int[] rowOfNode, NodeOrder nodes, GraphLayer bottom) {

        int[] nodeOfRow = Grouping.inverse(rowOfNode);
        int keep = Math.max(CANDIDATES, 2 * degree);
        context.workers().run("linking", rows.size(), CandidateSearcher.ROWS_PER_CHUNK, () -> {
            CandidateSearcher searcher = new CandidateSearcher(lists, keep);
            DiversityPruner pruner = new DiversityPruner(nodes.scorer(), bottom);
            return (from, to) -> searcher.find(byList, from, to, (query, candidates) -> {
                for (int i = 0; i < Math.min(keep, candidates.size()); i++) {
                    pruner.add(nodeOfRow[lists.row(candidates.item(i))]);
                }
                pruner.choose(nodeOfRow[byList[from + query]]);
            });
        });
    }
}
