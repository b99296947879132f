package dev.kith.internal.graph;

import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.kernel.NodeLayout;
import dev.kith.internal.linalg.RandomRotation;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code hnsw}. */
public final class HnswFactory extends EngineFactory {
    /** The most edges out of a node. */
    static final Setting DEGREE = new Setting("degree", 2, 512);

    private static final int USUAL_DEGREE = 32;

    public HnswFactory() {
        super("hnsw", Accuracy.APPROXIMATE, DEGREE);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        int degree = context.spec().get(DEGREE.name(), USUAL_DEGREE);
        return isQuantized(context.distance(), rows.dimensions())
                ? new QuantizedGraphBuilder(rows, degree, context).build()
                : LayeredGraphBuilder.build(rows, degree, context);
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        int degree = spec.get(DEGREE.name(), USUAL_DEGREE);
        return sections.has(QuantizedGraph.NODES)
                ? QuantizedGraph.open(sections, distance, degree)
                : LayeredGraph.open(sections, distance, degree);
    }

    /** Format 1 kept 8-bit codes beside a layered graph. */
    @Override
    public boolean mustRebuild(Sections sections) {
        return sections.has("codes");
    }

    /** Whether the graph of such rows has codes inside its nodes. */
    public static boolean isQuantized(Distance distance, int dimensions) {
        return dimensions <= QuantizerTransform.MAX_DIMENSIONS
                && (distance.equals(Distance.EUCLIDEAN)
                        || distance instanceof Distance.Cosine
                        || distance instanceof Distance.Dot);
    }

    /** About the most memory that the quantized graph of these rows takes beside them, at the usual degree. */
    public static long maxBytes(Rows rows) {
        return (long) rows.size()
                * NodeLayout.of(RandomRotation.padded(rows.dimensions()), USUAL_DEGREE)
                        .bytes();
    }
}
