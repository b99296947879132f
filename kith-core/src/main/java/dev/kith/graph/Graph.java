package dev.kith.graph;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * The engine of {@code hnsw}. The effort is the width of the beam.
 *
 * @param layers from the top down
 */
record Graph(Nodes nodes, List<Layer> layers) implements Engine {
    private static final int SPARE_WIDTH = 54;

    static Graph open(Sections sections, Distance distance, int degree) {
        List<Layer> layers = new ArrayList<>();
        while (sections.has("layer" + layers.size())) {
            MemorySegment slots = sections.segment("layer" + layers.size());
            layers.add(new Layer((int) (slots.byteSize() / degree / Integer.BYTES), degree, slots));
        }
        return new Graph(Nodes.open(sections, distance), List.copyOf(layers));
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
    public Spec spec() {
        return Spec.of("hnsw").with(GraphFamily.DEGREE.name(), degree());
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
    public int leastEffort(int k) {
        return k;
    }

    @Override
    public Searcher searcher() {
        return new GraphSearcher(this);
    }
}
