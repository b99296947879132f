package dev.kith.internal.plan;

import dev.kith.internal.cost.CostModel;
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
    private static final int MIN_SCORED_ROWS = 150;

    /** Fewer numbers than this stay in the cache as 8-bit codes. */
    private static final double CACHED_NUMBERS = 1 << 22;

    /** One query at a time, reading 8-bit codes from memory takes this many times as long as in a batch. */
    private static final double SLOWER_ALONE = 2;

    private static final int COSTING_QUERIES = 64;

    private RecallPlanner() {}

    /** Tunes the context's method, or with {@code auto} chooses one too. The result may be an exact engine. */
    public static Engine build(Rows rows, BuildContext context, RecallTarget target) {
        Engines.checkPairing(context.spec(), context.distance());
        boolean isFree = context.spec().equals(AUTO);
        if (!isFree && Engines.factory(context.spec()).isExact()) {
            return Engines.build(rows, context);
        }
        boolean isSmall = isFree ? Math.min(rows.size(), context.expectedQueries()) <= FEW : rows.size() < 2;
        // No sample can show that nothing is ever missed.
        Engine tuned = isSmall || target.recall() == 1 ? null : tune(rows, context, target, isFree);
        return tuned == null ? Engines.build(rows, context.withSpec(AUTO)) : tuned;
    }

    /** What is known of an engine's recall, or null if it is approximate and was built without a target. */
    public static @Nullable MeasuredRecall measurement(Engine engine) {
        if (engine instanceof AdaptiveEngine adaptive) {
            return adaptive.measurement();
        }
        return Engines.factory(engine.spec()).isExact() ? MeasuredRecall.EXACT : null;
    }

    private static @Nullable Engine tune(Rows rows, BuildContext context, RecallTarget target, boolean isFree) {
        GroundTruth groundTruth = new GroundTruth(rows, context, target);
        if (!isFree) {
            return tune(rows, context, groundTruth, target, Double.POSITIVE_INFINITY);
        }
        if (groundTruth.exactNanos() < MIN_SCORED_ROWS * CostModel.trueDistance(rows)) {
            return null;
        }
        // Partitions build faster than a graph, take less memory and answer batches faster, wherever they apply.
        if (!Engines.factory(IVF).supports(context.distance())) {
            return tune(rows, context.withSpec(HNSW), groundTruth, target, groundTruth.exactNanos());
        }
        if (wantsProductCodes(rows, context)) {
            AdaptiveEngine pq = tune(rows, context.withSpec(PQ), groundTruth, target, groundTruth.exactNanos());
            if (pq != null && beatsIvf(pq, groundTruth)) {
                return pq;
            }
        }
        return tune(rows, context.withSpec(IVF), groundTruth, target, groundTruth.exactNanos());
    }

    /** A batch reads each list once for many queries. A lasting index also gets single ones, which wait for every byte. */
    private static boolean wantsProductCodes(Rows rows, BuildContext context) {
        return context.expectedQueries() == Long.MAX_VALUE
                && (double) rows.size() * rows.dimensions() > CACHED_NUMBERS
                && !IvfFactory.hasShortCodes(rows, context);
    }

    /** It does not where the codes are too coarse for the rows, and leave many to be re-ranked. */
    private static boolean beatsIvf(AdaptiveEngine pq, GroundTruth groundTruth) {
        int probes = Objects.requireNonNull(pq.measurement()).effort();
        double nanos = groundTruth
                .run(pq, MeasuredRecall.K, probes, Math.min(COSTING_QUERIES, groundTruth.size()))
                .nanos();
        return nanos < SLOWER_ALONE * IvfFactory.nanos(pq.rows(), probes);
    }

    private static @Nullable AdaptiveEngine tune(
            Rows rows, BuildContext context, GroundTruth groundTruth, RecallTarget target, double maxNanos) {
        Engine engine = Engines.factory(context.spec()).build(rows, context);
        Calibration calibration = new Calibrator(engine, groundTruth, target.recall(), maxNanos)
                .calibrate(context.workers().listener());
        return calibration == null ? null : new AdaptiveEngine(engine, context.distance(), calibration);
    }
}
