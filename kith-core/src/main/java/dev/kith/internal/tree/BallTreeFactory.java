package dev.kith.internal.tree;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code ball-tree}. It takes a user's own distance only if that is declared to be a metric. */
public final class BallTreeFactory extends EngineFactory {
    public BallTreeFactory() {
        super("ball-tree", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return MetricTransform.boundsBalls(distance);
    }

    @Override
    public double minCopies(Distance distance) {
        return SplitNode.minCopies(distance);
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        return BallBuilder.build(rows, context);
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        return BallTree.open(sections, distance);
    }
}
