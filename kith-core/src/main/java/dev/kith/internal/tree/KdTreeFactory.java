package dev.kith.internal.tree;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code kd-tree}. A box says nothing about a user's own distance, so it takes only the built-in ones. */
public final class KdTreeFactory extends EngineFactory {
    public KdTreeFactory() {
        super("kd-tree", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return MetricTransform.boundsBoxes(distance);
    }

    @Override
    public double minCopies(Distance distance) {
        return SplitNode.minCopies(distance);
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        return KdBuilder.build(rows, context);
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        return KdTree.open(sections, distance);
    }
}
