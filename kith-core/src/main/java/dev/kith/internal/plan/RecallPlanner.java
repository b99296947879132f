package dev.kith.internal.plan;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.DistinctEngine;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.graph.HnswFactory;
import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/** Builds the fastest engine that meets a recall target. {@link Engines} saves and opens it like any other. */
public final class RecallPlanner {
    private static final MethodSpec AUTO = MethodSpec.of("auto");
    private static final MethodSpec IVF = MethodSpec.of("ivf");
    private static final MethodSpec PQ = MethodSpec.of("pq");
    private static final MethodSpec HNSW = MethodSpec.of("hnsw");

    /** Up to this many rows, or this many queries, exact search is done before an index is built and measured. */
    private static final int FEW = 4000;

    /** No approximate search costs less than the true distances to this many rows. */
    private static final int MIN_SCORED_ROWS = 150;

    /** What a graph saves on this many queries for each row repays its longer build. */
    private static final int QUERIES_TO_PAY_FOR_A_NODE = 4;

    /** Lists seldom beat a graph that costs less than scanning this share of the rows' 8-bit codes. */
    private static final double SHARE_SCANNED_BY_LISTS = 0.12;

    /** The codes of lists, with rows in two of them, take up to this many bytes a coordinate. */
    private static final int LIST_BYTES = 2;

    /** One query at a time, lists take this many times as long as in a batch. */
    private static final double SLOWER_ALONE = 2.5;

    private final Rows rows;
    private final BuildContext context;
    private final RecallTarget target;
    private final GroundTruth truth;

    /** A built engine that reaches the target. */
    private record Candidate(Calibrator calibrator, Calibrator.Setting setting) {
        double nanos() {
            return setting.estimate().nanos();
        }
    }

    private RecallPlanner(Rows rows, BuildContext context, RecallTarget target) {
        this.rows = rows;
        this.context = context;
        this.target = target;
        this.truth = new GroundTruth(rows, context, target);
    }

    /** Tunes the context's method, or with {@code auto} chooses one too. The result may be an exact engine. */
    public static Engine build(Rows rows, BuildContext context, RecallTarget target) {
        return DistinctEngine.build(
                rows, context, DistinctEngine.MIN_COPIES_IF_APPROXIMATE, distinct -> plan(distinct, context, target));
    }

    private static Engine plan(Rows rows, BuildContext context, RecallTarget target) {
        Engines.checkPairing(context.spec(), context.distance());
        boolean isFree = context.spec().equals(AUTO);
        if (rows.isSparse() || (!isFree && Engines.factory(context.spec()).isExact())) {
            return Engines.build(rows, context);
        }
        boolean isSmall = isFree ? Math.min(rows.size(), context.expectedQueries()) <= FEW : rows.size() < 2;
        // No sample can show that nothing is ever missed.
        Engine tuned = isSmall || target.recall() == 1 ? null : new RecallPlanner(rows, context, target).tune(isFree);
        return tuned == null ? Engines.build(rows, context.withSpec(AUTO)) : tuned;
    }

    /** What is known of an engine's recall, or null if it is approximate and was built without a target. */
    public static @Nullable MeasuredRecall measurement(Engine engine) {
        if (DistinctEngine.unwrap(engine) instanceof AdaptiveEngine adaptive) {
            return adaptive.measurement();
        }
        return Engines.factory(engine.spec()).isExact() ? MeasuredRecall.EXACT : null;
    }

    private @Nullable Engine tune(boolean isFree) {
        Candidate best = isFree ? choose() : attempt(context.spec(), Double.POSITIVE_INFINITY);
        if (best == null) {
            return null;
        }
        Calibration calibration =
                best.calibrator.complete(best.setting, context.workers().listener());
        return new AdaptiveEngine(best.calibrator.engine(), context.distance(), calibration);
    }

    /** The fastest method within the memory budget, or null where that is exact search. */
    private @Nullable Candidate choose() {
        double exact = truth.exactNanos();
        if (exact < MIN_SCORED_ROWS * CostModel.trueDistance(rows)) {
            return null;
        }
        if (!Engines.factory(IVF).supports(context.distance())) {
            return attempt(HNSW, exact);
        }
        long rowBytes = rows.data().byteSize();
        if (!target.allows(rowBytes + (long) LIST_BYTES * rows.size() * rows.dimensions())) {
            return attempt(PQ, Double.POSITIVE_INFINITY);
        }
        boolean suitsGraph = HnswFactory.isQuantized(context.distance(), rows.dimensions())
                && context.expectedQueries() / QUERIES_TO_PAY_FOR_A_NODE >= rows.size()
                && target.allows(rowBytes + HnswFactory.maxBytes(rows));
        Candidate graph = suitsGraph ? attempt(HNSW, exact) : null;
        if (graph == null) {
            return attempt(IVF, exact);
        }
        double typicalLists = CostModel.query(rows.dimensions())
                + SHARE_SCANNED_BY_LISTS * rows.size() * CostModel.code(rows.dimensions());
        Candidate lists = graph.nanos() > typicalLists ? attempt(IVF, graph.nanos() / SLOWER_ALONE) : null;
        return lists == null ? graph : lists;
    }

    private @Nullable Candidate attempt(MethodSpec spec, double maxNanos) {
        Engine engine = LongRowsEngine.build(Engines.factory(spec), rows, context.withSpec(spec));
        context.workers().listener().report("measuring recall", 0, Calibration.KNOTS.length);
        Calibrator calibrator = new Calibrator(engine, truth, target.recall(), maxNanos);
        Calibrator.Setting setting = calibrator.reported();
        return setting == null ? null : new Candidate(calibrator, setting);
    }
}
