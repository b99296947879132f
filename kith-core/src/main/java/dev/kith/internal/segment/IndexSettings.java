package dev.kith.internal.segment;

import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of an index. Every merge builds from these again, so the choice of method, its settings and its
 * calibration all follow the rows as they change.
 */
public record IndexSettings(
        Distance distance,
        MethodSpec spec,
        long seed,
        @Nullable RecallTarget target) {
    public IndexSettings {
        Engines.checkPairing(spec, distance);
    }

    static IndexSettings open(Sections sections, Distance distance) {
        RecallTarget target = null;
        if (sections.has("target")) {
            Rows queries = sections.has("queries/data") ? copy(Rows.open(sections.under("queries"))) : null;
            long budget = sections.has("memory-budget") ? sections.longs("memory-budget")[0] : 0;
            target = new RecallTarget(sections.doubles("target")[0], queries, budget);
        }
        return new IndexSettings(
                distance, MethodSpec.parse(sections.text("method")), sections.longs("seed")[0], target);
    }

    /** Sample queries outlive the file and the table that they came from. */
    public static Rows copy(Rows queries) {
        return queries.select(IntStream.range(0, queries.size()).toArray());
    }

    void save(Sections sections) {
        sections.put("method", spec.toString()).put("seed", new long[] {seed});
        if (target != null) {
            sections.put("target", new double[] {target.recall()});
            if (target.memoryBudget() > 0) {
                sections.put("memory-budget", new long[] {target.memoryBudget()});
            }
            if (target.queries() != null) {
                target.queries().save(sections.under("queries"));
            }
        }
    }
}
