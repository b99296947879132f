package dev.kith.internal.plan;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code auto}, which builds whichever exact method suits the rows. */
final class AutoFactory extends EngineFactory {
    AutoFactory() {
        super("auto", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    /** The method that is chosen decides. */
    @Override
    public double minCopies(Distance distance) {
        return Double.POSITIVE_INFINITY;
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        return Engines.build(rows, context.withSpec(ExactPlanner.choose(rows, context)));
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        throw new IllegalArgumentException("a stored engine names the method that was chosen, not auto");
    }
}
