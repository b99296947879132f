package dev.kith.graph;

import dev.kith.quantize.CodedLists;
import dev.kith.quantize.Embedding;
import dev.kith.quantize.Partitions;
import dev.kith.quantize.Reading;
import dev.kith.search.Grouping;
import dev.kith.search.Recipe;
import dev.kith.search.Space;
import dev.kith.store.Memory;
import dev.kith.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds a {@link Graph}. The upper layers are small, and made by insertion. Under Euclidean geometry the bottom layer
 * is made in bulk from partition searches; under any other distance it is made by insertion too.
 */
final class GraphBuilder {
    /** Each layer has this many times the nodes of the one above. */
    static final int LAYER_RATIO = 32;

    private static final int CANDIDATES = 64;
    private static final int ROWS_PER_LIST = 256;
    private static final int NOISE_SAMPLE = 64;

    /** Codes are used if a typical candidate's squared distance is at least this many times their noise. */
    private static final double LEAST_SIGNAL = 10;

    /** A projection is weighed as if a search scanned this many codes, which costs what a walk does. */
    private static final int EQUIVALENT_SCAN = 10_000;

    private final Rows rows;
    private final int degree;
    private final Recipe recipe;

    GraphBuilder(Rows rows, int degree, Recipe recipe) {
        this.rows = rows;
        this.degree = degree;
        this.recipe = recipe;
    }

    Graph build() {
        if (!Space.isEuclidean(recipe.distance()) || rows.dimensions() > Embedding.MOST_DIMENSIONS) {
            int[] shuffled = Embedding.sample(rows.size(), rows.size(), recipe.seed());
            Nodes nodes = new Nodes(rows, recipe.distance(), Memory.of(shuffled), null);
            return finish(nodes, insertLayers(nodes, rows.size()));
        }
        Embedding embedding = Embedding.fit(rows, recipe, new Reading(EQUIVALENT_SCAN, false));
        int listCount = Math.clamp(
                Math.min(rows.size() / ROWS_PER_LIST, Math.round(3 * Math.sqrt(rows.size()))), 1, rows.size());
        Partitions partitions = Partitions.build(rows, embedding, listCount, Partitions.Training.QUICK, recipe);
        CodedLists lists = CodedLists.build(rows, embedding, partitions, recipe.workers());
        int[] byList = partitions.lists().items();
        int[] rowOfNode = number(byList);
        NodeCodes codes = NodeCodes.build(rows, rowOfNode, embedding, recipe);
        Nodes nodes = new Nodes(
                rows,
                recipe.distance(),
                Memory.of(rowOfNode),
                typicalSquare(lists) >= LEAST_SIGNAL * codes.noise() ? codes : null);

        List<Layer> layers = insertLayers(nodes, rows.size() / LAYER_RATIO);
        Layer bottom = Layer.empty(rows.size(), degree);
        link(lists, byList, rowOfNode, nodes, bottom);
        new Linker(nodes, bottom, recipe.workers()).reverse(0, rows.size());
        layers.add(bottom);
        return finish(nodes, layers);
    }

    private static Graph finish(Nodes nodes, List<Layer> layers) {
        layers.getLast().connect();
        return new Graph(nodes, List.copyOf(layers));
    }

    /** The layers from the top down to the one of this size. */
    private List<Layer> insertLayers(Nodes nodes, int size) {
        if (size == 0) {
            return new ArrayList<>();
        }
        List<Layer> layers = insertLayers(nodes, size / LAYER_RATIO);
        Layer layer = Layer.empty(size, degree);
        new Linker(nodes, layer, recipe.workers()).insertAll(layers);
        layers.add(layer);
        return layers;
    }

    /** A random sample for the upper layers, and then the others list by list, so that neighbours share pages. */
    private int[] number(int[] byList) {
        int[] upper = Embedding.sample(rows.size(), rows.size() / LAYER_RATIO, recipe.seed());
        BitSet isUpper = new BitSet(rows.size());
        Arrays.stream(upper).forEach(isUpper::set);
        return IntStream.concat(Arrays.stream(upper), Arrays.stream(byList).filter(row -> !isUpper.get(row)))
                .toArray();
    }

    /** The median, over some rows, of the squared distance to their farthest candidate. */
    private double typicalSquare(CodedLists lists) {
        int[] sample = Embedding.sample(rows.size(), NOISE_SAMPLE, recipe.seed());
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

    private void link(CodedLists lists, int[] byList, int[] rowOfNode, Nodes nodes, Layer bottom) {

        int[] nodeOfRow = Grouping.inverse(rowOfNode);
        int keep = Math.max(CANDIDATES, 2 * degree);
        recipe.workers().run("linking", rows.size(), CandidateSearcher.ROWS_PER_CHUNK, () -> {
            CandidateSearcher searcher = new CandidateSearcher(lists, keep);
            Pruner pruner = new Pruner(nodes.gauge(), bottom);
            return (from, to) -> searcher.find(byList, from, to, (query, candidates) -> {
                for (int i = 0; i < Math.min(keep, candidates.size()); i++) {
                    pruner.add(nodeOfRow[lists.row(candidates.item(i))]);
                }
                pruner.choose(nodeOfRow[byList[from + query]]);
            });
        });
    }
}
