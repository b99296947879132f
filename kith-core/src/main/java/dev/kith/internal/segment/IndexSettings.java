package dev.kith.internal.segment;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.plan.RecallPlanner;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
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
    /** Below this many coordinates, an exact search costs about what an approximate one does, and builds sooner. */
    private static final long SMALL_SEGMENT = 1 << 20;

    public IndexSettings {
        Engines.checkPairing(spec, distance);
    }

    static IndexSettings open(Sections sections, Distance distance) {
        RecallTarget target = null;
        if (sections.has("target")) {
            Rows queries = sections.has("queries/data") ? Rows.open(sections.under("queries")) : null;
            target = new RecallTarget(sections.doubles("target")[0], queries);
        }
        return new IndexSettings(
                distance, MethodSpec.parse(sections.text("method")), sections.longs("seed")[0], target);
    }

    void save(Sections sections) {
        sections.put("method", spec.toString()).put("seed", new long[] {seed});
        if (target != null) {
            sections.put("target", new double[] {target.recall()});
            if (target.queries() != null) {
                target.queries().save(sections.under("queries"));
            }
        }
    }

    /** Builds an index's first and largest segment. */
    Segment buildMain(RowBatch batch, long expectedQueries, Workers workers) {
        BuildContext context = new BuildContext(distance, spec, seed, expectedQueries, workers);
        Rows rows = batch.rows();
        Engine engine = target == null ? Engines.build(rows, context) : RecallPlanner.build(rows, context, target);
        return new Segment(engine, batch.ids());
    }

    /** Builds a later segment. A small one is soon merged away, so it is not prepared for many queries. */
    Segment buildSide(RowBatch batch, Workers workers) {
        if ((long) batch.size() * batch.rows().dimensions() >= SMALL_SEGMENT) {
            return buildMain(batch, Long.MAX_VALUE, workers);
        }
        BuildContext context = new BuildContext(distance, MethodSpec.of("auto"), seed, batch.size(), workers.silent());
        return new Segment(Engines.build(batch.rows(), context), batch.ids());
    }
}
