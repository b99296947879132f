package dev.kith.internal.graph;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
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
        return new GraphBuilder(rows, context.spec().get(DEGREE.name(), USUAL_DEGREE), context).build();
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        return HnswEngine.open(sections, distance, spec.get(DEGREE.name(), USUAL_DEGREE));
    }
}
