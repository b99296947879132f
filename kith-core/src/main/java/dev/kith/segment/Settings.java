package dev.kith.segment;

import dev.kith.plan.Engines;
import dev.kith.plan.Target;
import dev.kith.plan.Tuner;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.search.Workers;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of an index. Every merge builds from these again, so the choice of method, its settings and its
 * calibration all follow the rows as they change.
 */
public record Settings(
        Distance distance, Spec spec, long seed, @Nullable Target target) {
    /** Below this many coordinates, an exact search costs about what an approximate one does, and builds sooner. */
    private static final long SMALL_SEGMENT = 1 << 20;

    public Settings {
        Engines.checkPairing(spec, distance);
    }

    static Settings open(Sections sections, Distance distance) {
        Target target = null;
        if (sections.has("target")) {
            Rows queries = sections.has("queries/data") ? Rows.open(sections.under("queries")) : null;
            target = new Target(sections.doubles("target")[0], queries);
        }
        return new Settings(distance, Spec.parse(sections.text("method")), sections.longs("seed")[0], target);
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
    Segment buildMain(Batch batch, long expectedQueries, Workers workers) {
        Recipe recipe = new Recipe(distance, spec, seed, expectedQueries, workers);
        Rows rows = batch.rows();
        Engine engine = target == null ? Engines.build(rows, recipe) : Tuner.build(rows, recipe, target);
        return new Segment(engine, batch.ids());
    }

    /** Builds a later segment. A small one is soon merged away, so it is not prepared for many queries. */
    Segment buildSide(Batch batch, Workers workers) {
        if ((long) batch.size() * batch.rows().dimensions() >= SMALL_SEGMENT) {
            return buildMain(batch, Long.MAX_VALUE, workers);
        }
        Recipe recipe = new Recipe(distance, Spec.of("auto"), seed, batch.size(), workers.silent());
        return new Segment(Engines.build(batch.rows(), recipe), batch.ids());
    }
}
