package dev.kith.internal.plan;

import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.ivf.IvfFactory;
import dev.kith.internal.store.Rows;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the cheapest engine that meets a recall target. {@link Engines} saves and opens it like any other. */
public final class RecallPlanner {
    private static final MethodSpec AUTO = MethodSpec.of("auto");
    private static final MethodSpec IVF = MethodSpec.of("ivf");
    private static final MethodSpec PQ = MethodSpec.of("pq");
    private static final MethodSpec HNSW = MethodSpec.of("hnsw");

    /** Up to this many rows, or this many queries, exact search is done before an index is built and measured. */
    private static final int FEW = 4000;

    /** No approximate search costs less than the true distances to this many rows. */
    private static final int LEAST_SCORED_ROWS = 150;

    /** Fewer numbers than this stay in the cache as 8-bit codes. */
    private static final double CACHED_NUMBERS = 1 << 22;

    /** One query at a time, reading 8-bit codes from memory takes this many times as long as in a batch. */
    private static final double SLOWER_ALONE = 2;

    private static final int COSTING_QUERIES = 64;

    private RecallPlanner() {}

    /** Tunes the recipe's method, or with {@code auto} chooses one too. The result may be an exact engine. */
    public static Engine build(Rows rows, BuildContext recipe, RecallTarget target) {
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
    public static @Nullable MeasuredRecall measurement(Engine engine) {
        if (engine instanceof AdaptiveEngine steered) {
            return steered.measurement();
        }
        return Engines.family(engine.spec()).isExact() ? MeasuredRecall.EXACT : null;
    }

    private static @Nullable Engine tune(Rows rows, BuildContext recipe, RecallTarget target, boolean isFree) {
        GroundTruth trial = new GroundTruth(rows, recipe, target);
        if (!isFree) {
            return tune(rows, recipe, trial, target, Double.POSITIVE_INFINITY);
        }
        if (trial.exactNanos() < LEAST_SCORED_ROWS * SearchStats.scoringNanos(rows)) {
            return null;
        }
        // Partitions build faster than a graph, take less memory and answer batches faster, wherever they apply.
        if (!Engines.family(IVF).supports(recipe.distance())) {
            return tune(rows, recipe.withSpec(HNSW), trial, target, trial.exactNanos());
        }
        if (wantsProductCodes(rows, recipe)) {
            AdaptiveEngine pq = tune(rows, recipe.withSpec(PQ), trial, target, trial.exactNanos());
            if (pq != null && beatsIvf(pq, trial)) {
                return pq;
            }
        }
        return tune(rows, recipe.withSpec(IVF), trial, target, trial.exactNanos());
    }

    /** A batch reads each list once for many queries. A lasting index also gets single ones, which wait for every byte. */
    private static boolean wantsProductCodes(Rows rows, BuildContext recipe) {
        return recipe.expectedQueries() == Long.MAX_VALUE
                && (double) rows.size() * rows.dimensions() > CACHED_NUMBERS
                && !IvfFactory.hasShortCodes(rows, recipe);
    }

    /** It does not where the codes are too coarse for the rows, and leave many to be re-ranked. */
    private static boolean beatsIvf(AdaptiveEngine pq, GroundTruth trial) {
        int probes = Objects.requireNonNull(pq.measurement()).effort();
        double nanos = trial.run(pq, MeasuredRecall.K, probes, Math.min(COSTING_QUERIES, trial.size()))
                .nanos();
        return nanos < SLOWER_ALONE * IvfFactory.nanos(pq.rows(), probes);
    }

    private static @Nullable AdaptiveEngine tune(
            Rows rows, BuildContext recipe, GroundTruth trial, RecallTarget target, double mostNanos) {
        Engine engine = Engines.family(recipe.spec()).build(rows, recipe);
        Calibration calibration = new Calibrator(engine, trial, target.recall(), mostNanos)
                .calibrate(recipe.workers().listener());
        return calibration == null ? null : new AdaptiveEngine(engine, recipe.distance(), calibration);
    }
}
