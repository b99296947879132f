package dev.kith.plan;

import dev.kith.search.Engine;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.search.Work;
import dev.kith.store.Rows;
import org.jspecify.annotations.Nullable;

/** Builds the cheapest engine that meets a recall target. {@link Engines} saves and opens it like any other. */
public final class Tuner {
    private static final Spec AUTO = Spec.of("auto");
    private static final Spec IVF = Spec.of("ivf");
    private static final Spec HNSW = Spec.of("hnsw");

    /** Up to this many rows, or this many queries, exact search is done before an index is built and measured. */
    private static final int FEW = 4000;

    /** No approximate search costs less than the true distances to this many rows. */
    private static final int LEAST_SCORED_ROWS = 150;

    private Tuner() {}

    /** Tunes the recipe's method, or with {@code auto} chooses one too. The result may be an exact engine. */
    public static Engine build(Rows rows, Recipe recipe, Target target) {
        Engines.checkPairing(recipe.spec(), recipe.distance());
        boolean isFree = recipe.spec().equals(AUTO);
        if (!isFree && Engines.family(recipe.spec()).isExact()) {
            return Engines.build(rows, recipe);
        }
        boolean isSmall = isFree ? Math.min(rows.size(), recipe.expectedQueries()) <= FEW : rows.size() < 2;
        // No sample can show that nothing is ever missed.
        Engine tuned = isSmall || target.recall() == 1 ? null : tune(rows, recipe, target, isFree);
        return tuned == null ? Engines.build(rows, recipe.withSpec(AUTO)) : tuned;
    }

    /** What is known of an engine's recall, or null if it is approximate and was built without a target. */
    public static @Nullable Measurement measurement(Engine engine) {
        if (engine instanceof SteeredEngine steered) {
            return steered.measurement();
        }
        return Engines.family(engine.spec()).isExact() ? Measurement.EXACT : null;
    }

    private static @Nullable Engine tune(Rows rows, Recipe recipe, Target target, boolean isFree) {
        Trial trial = new Trial(rows, recipe, target);
        if (!isFree) {
            return tune(rows, recipe, trial, target, Double.POSITIVE_INFINITY);
        }
        if (trial.exactNanos() < LEAST_SCORED_ROWS * Work.scoringNanos(rows)) {
            return null;
        }
        // Partitions build faster than a graph, take less memory and answer batches faster, wherever they apply.
        Spec spec = Engines.family(IVF).supports(recipe.distance()) ? IVF : HNSW;
        return tune(rows, recipe.withSpec(spec), trial, target, trial.exactNanos());
    }

    private static @Nullable Engine tune(Rows rows, Recipe recipe, Trial trial, Target target, double mostNanos) {
        Engine engine = Engines.family(recipe.spec()).build(rows, recipe);
        Calibration calibration = new Calibrator(engine, trial, target.recall(), mostNanos)
                .calibrate(recipe.workers().listener());
        return calibration == null ? null : new SteeredEngine(engine, recipe.distance(), calibration);
    }
}
