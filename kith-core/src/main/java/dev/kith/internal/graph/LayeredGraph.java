package dev.kith.internal.graph;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * The engine of {@code hnsw} for distances that have no codes: a layered graph that is walked on the rows themselves
 * (Malkov and Yashunin, 2018). The effort is the width of the beam.
 *
 * @param layers from the top down
 */
record LayeredGraph(NodeOrder nodes, List<GraphLayer> layers) implements Engine {
    private static final int SPARE_WIDTH = 54;

    static LayeredGraph open(Sections sections, Distance distance, int degree) {
        List<GraphLayer> layers = new ArrayList<>();
        while (sections.has("layer" + layers.size())) {
            MemorySegment slots = sections.segment("layer" + layers.size());
            layers.add(new GraphLayer((int) (slots.byteSize() / degree / Integer.BYTES), degree, slots));
        }
        return new LayeredGraph(NodeOrder.open(sections, distance), List.copyOf(layers));
    }

    @Override
    public void save(Sections sections) {
        nodes.save(sections);
        for (int level = 0; level < layers.size(); level++) {
            sections.put("layer" + level, layers.get(level).slots());
        }
    }

    int degree() {
        return layers.getLast().degree();
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("hnsw").with(HnswFactory.DEGREE.name(), degree());
    }

    @Override
    public Rows rows() {
        return nodes.rows();
    }

    @Override
    public int effort(int k) {
        return (int) Math.min(Integer.MAX_VALUE, (long) k + k / 4 + SPARE_WIDTH);
    }

    @Override
    public int minEffort(int k) {
        return k;
    }

    @Override
    public Searcher searcher() {
        return new LayeredGraphSearcher(this);
    }
}
