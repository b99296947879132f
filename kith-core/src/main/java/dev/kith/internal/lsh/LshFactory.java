package dev.kith.internal.lsh;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code lsh}. */
public final class LshFactory extends EngineFactory {
    private static final int DEFAULT_TABLES = 16;

    public LshFactory() {
        super(
                "lsh",
                Accuracy.APPROXIMATE,
                new Setting("tables", 1, 256),
                new Setting("hashes", 1, HashFunctions.MAX_HASHES));
    }

    @Override
    public boolean supports(Distance distance) {
        return distance instanceof Distance.Cosine
                || (distance instanceof Distance.Norm norm
                        && (norm.reduction().equals(Reduction.SQUARE)
                                || norm.reduction().equals(Reduction.ABSOLUTE)));
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        HashFunctions functions =
                HashParameters.functions(rows, context, context.spec().get("tables", DEFAULT_TABLES));
        return new LshEngine(rows, context.distance(), functions, HashTables.fill(rows, functions, context.workers()));
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        return new LshEngine(
                Rows.open(sections.under("rows")),
                distance,
                HashFunctions.open(sections.under("hasher"), distance),
                HashTables.open(sections.under("buckets")));
    }
}
