package dev.kith.internal.graph;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.NodeLayout;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.nio.FloatBuffer;
import java.util.Arrays;

/**
 * The engine of {@code hnsw} under Euclidean distance, cosine and dot product: a graph whose nodes hold 1-bit codes of
 * their edges, so that a step estimates all neighbours without reading them (SymphonyQG; Gou et al., 2025).
 *
 * @param nodes in a {@link NodeLayout}
 * @param anchors the points that nodes are coded relative to: the origin, and the means of tight lists
 *
 */
record QuantizedGraph(
        RerankRows rerankRows,
        GraphSpace space,
        int degree,
        MemorySegment nodes,
        EntryPoints entries,
        float[][] anchors,
        Extent extent)
        implements Engine {
    static final String NODES = "nodes";

    static QuantizedGraph open(Sections sections, Distance distance, int degree) {
        GraphSpace space = GraphSpace.open(sections, distance);
        int dimensions = space.dimensions();
        float[] flat = sections.floats("anchors");
        float[][] anchors = new float[flat.length / dimensions][];
        Arrays.setAll(anchors, anchor -> Arrays.copyOfRange(flat, anchor * dimensions, (anchor + 1) * dimensions));
        return new QuantizedGraph(
                RerankRows.open(sections),
                space,
                degree,
                sections.segment(NODES),
                EntryPoints.open(sections.under("entries"), dimensions),
                anchors,
                Extent.open(sections));
    }

    @Override
    public void save(Sections sections) {
        rerankRows.save(sections);

        space.save(sections);
        entries.save(sections.under("entries"));
        FloatBuffer flat = FloatBuffer.allocate(anchors.length * space.dimensions());
        Arrays.stream(anchors).forEach(flat::put);
        sections.put(NODES, nodes).put("anchors", flat.array());
        extent.save(sections);
    }

    @Override
    public Rows rows() {
        return rerankRows.rows();
    }

    NodeLayout layout() {
        return NodeLayout.of(space.dimensions(), degree);
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("hnsw").with(HnswFactory.DEGREE.name(), degree);
    }

    @Override
    public int effort(int k) {
        return StopRule.DEFAULT_EFFORT;
    }

    @Override
    public boolean stopsByDistance() {
        return true;
    }

    @Override
    public Searcher searcher() {
        return new QuantizedGraphSearcher(this);
    }
}
