package dev.kith.internal.graph;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.List;

/** Builds a {@link LayeredGraph} by insertion, from the top layer down. */
final class LayeredGraphBuilder {
    /** Each layer has this many times the nodes of the one above. */
    private static final int LAYER_RATIO = 32;

    private LayeredGraphBuilder() {}

    static LayeredGraph build(Rows rows, int degree, BuildContext context) {
        int[] shuffled = Sampling.stratified(rows.size(), rows.size(), context.seed());
        NodeOrder nodes = new NodeOrder(rows, context.distance(), Memory.of(shuffled));
        List<GraphLayer> layers = layers(nodes, rows.size(), degree, context.workers());
        layers.getLast().connect();
        return new LayeredGraph(nodes, List.copyOf(layers));
    }

    /** The layers from the top down to the one of this size. */
    private static List<GraphLayer> layers(NodeOrder nodes, int size, int degree, Workers workers) {
        if (size == 0) {
            return new ArrayList<>();
        }
        List<GraphLayer> layers = layers(nodes, size / LAYER_RATIO, degree, workers);
        GraphLayer layer = GraphLayer.empty(size, degree);
        new EdgeLinker(nodes, layer, workers).insertAll(layers);
        layers.add(layer);
        return layers;
    }
}
