package dev.kith.internal.plan;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/** The modelled nanoseconds of each way to answer a filtered query on one engine. */
final class FilterCosts {

    /** A search asks about several times the rows that its answer reaches over, while its bound is still loose. */
    private static final int TESTS_PER_DEPTH = 6;

    /** What a row costs in an exact engine's batch, and in preparing that engine, beside one true distance. */
    private static final double BATCH_SHARE = 0.1;

    private static final double PREPARATION_SHARE = 20;
    private static final long MAX_SUBSET_BYTES = 256 << 20;

    private static final int PROBES = 4;
    private static final int DEEPER = 16;

    private final Engine engine;

    /** Counted on first use, which most engines never see. Threads that race to count it get the same line. */
    private volatile @Nullable Line line;

    /** The cost of a search against its effort or, if the engine stops by distance, against its depth. */
    private record Line(double fixed, double slope) {}

    FilterCosts(Engine engine) {
        this.engine = engine;
    }

    static double testsPerQuery(double depth) {
        return TESTS_PER_DEPTH * depth;
    }

    /** A search of the engine. */
    double search(double effort, double depth) {
        Line known = line;
        if (known == null) {
            known = fit();
            line = known;
        }
        return known.fixed
                + known.slope * (engine.stopsByDistance() ? depth : effort)
                + CostModel.SCATTERED_FILTER_TEST * testsPerQuery(depth);
    }

    private Line fit() {
        int k = MeasuredRecall.K;
        int effort = engine.effort(k);
        double first = probe(k, effort);
        int low = engine.stopsByDistance() ? k : effort;
        double rise = engine.stopsByDistance()
                ? (probe(DEEPER * k, effort) - first) / (DEEPER - 1)
                : probe(k, 2 * effort) - first;
        // The floor keeps the line rising on an engine so small that its default effort already covers it.
        double slope = Math.max(rise, first / 8) / low;
        return new Line(Math.max(0, first - slope * low), Math.max(1, slope));
    }

    /** Testing every row, and scoring those that pass. */
    double scan(double rate) {
        Rows rows = engine.rows();
        return rows.size() * (CostModel.FILTER_TEST + rate * CostModel.trueDistance(rows));
    }

    /** One query's part in building an exact engine over a copy of the rows that pass, and searching that. */
    double subset(double rate, int queries, Distance distance) {
        Rows rows = engine.rows();
        if (rate * rows.size() * rows.rowBytes() > MAX_SUBSET_BYTES) {
            return Double.POSITIVE_INFINITY;
        }
        double scoring = rate * rows.size() * CostModel.trueDistance(rows);
        double shared = rows.size() * CostModel.FILTER_TEST + PREPARATION_SHARE * scoring;
        return shared / queries + (distance instanceof Distance.Custom ? 1 : BATCH_SHARE) * scoring;
    }

    /** Whether a batch on an exact engine of this size spends more on the rows that fail than a subset costs. */
    static boolean paysToCopy(Engine exact, double rate, SearchRequest request, Rows queries, int size) {
        double rejected = Math.min(size, (request.k() == SearchRequest.ALL ? MeasuredRecall.K : request.k()) / rate);
        double copying = size * (CostModel.REJECTED_ROW + rate * PREPARATION_SHARE * CostModel.trueDistance(queries));
        double swept = exact.readsAllRows() ? (1 - rate) * size * CostModel.floatRow(queries.dimensions()) : 0;
        return rate * size * queries.rowBytes() <= MAX_SUBSET_BYTES
                && copying < queries.size() * (swept + rejected * CostModel.REJECTED_ROW);
    }

    private double probe(int k, int effort) {
        Rows rows = engine.rows();
        Searcher searcher = engine.searcher();
        Collector collector = new Collector();
        for (long i = 0; i < PROBES; i++) {
            collector.reset(SearchRequest.nearest(k).withEffort(effort));
            searcher.search(rows.row((int) (i * rows.size() / PROBES)), collector);
        }
        return collector.work().nanos() / PROBES;
    }
}
