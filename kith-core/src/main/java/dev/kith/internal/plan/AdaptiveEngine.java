package dev.kith.internal.plan;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Sections;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An approximate engine as users meet it, with its effort set for each request and its answers made whole. The methods
 * themselves only search at the effort that they are given.
 */
final class AdaptiveEngine implements ForwardingEngine {
    private static final String CALIBRATION = "calibration";

    private final Engine inner;
    private final Distance distance;
    private final @Nullable Calibration calibration;
    private final FilterCosts costs;

    /** In the stand-in for a batch, what is known of that batch's filter. */
    private final @Nullable Selectivity batchFilter;

    AdaptiveEngine(Engine inner, Distance distance, @Nullable Calibration calibration) {
        this(inner, distance, calibration, new FilterCosts(inner), null);
    }

    private AdaptiveEngine(
            Engine inner,
            Distance distance,
            @Nullable Calibration calibration,
            FilterCosts costs,
            @Nullable Selectivity batchFilter) {
        this.inner = inner;
        this.distance = distance;
        this.calibration = calibration;
        this.costs = costs;
        this.batchFilter = batchFilter;
    }

    static AdaptiveEngine open(Engine inner, Distance distance, Sections sections) {
        Sections stored = sections.under(CALIBRATION);
        return new AdaptiveEngine(inner, distance, stored.all().isEmpty() ? null : Calibration.open(stored));
    }

    @Override
    public Engine inner() {
        return inner;
    }

    @Override
    public void save(Sections sections) {
        inner.save(sections);
        if (calibration != null) {
            calibration.save(sections.under(CALIBRATION));
        }
    }

    @Override
    public Searcher searcher() {
        return new AdaptiveSearcher(this, inner, distance);
    }

    /** Tests a filter once for each row if the batch would ask more often, and searches the few that pass exactly. */
    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        if (request.filter() == null) {
            return this;
        }
        int size = rows().size();
        Selectivity filter = filter(request);
        SearchGoal goal = SearchGoal.first(request, filter);
        double depth = goal.depth();
        if (filter.isSelective()) {
            double subset = costs.subset(filter.rate(), queries, distance);
            if (subset < Math.min(costs.scan(filter.rate()), costs.search(effort(request, goal), depth))) {
                return new SubsetEngine(this, filter.tabulate(size, workers), distance, queries, workers);
            }
        }
        if (queries * FilterCosts.testsPerQuery(depth) > size) {
            filter = new Selectivity(filter.tabulate(size, workers)::get, filter.rate());
        }
        return new AdaptiveEngine(inner, distance, calibration, costs, filter);
    }

    @Nullable
    MeasuredRecall measurement() {
        return calibration == null ? null : calibration.measurement();
    }

    /** Whether only a scan can keep the target for some queries of a request, which {@link #isTooShort} tells. */
    boolean checksLengths(SearchRequest request) {
        return calibration != null
                && request.effort() == 0
                && inner.needsUsualLengths()
                && distance.equals(Distance.EUCLIDEAN);
    }

    boolean isTooShort(double[] query) {
        return calibration != null && calibration.isTooShort(query);
    }

    Selectivity filter(SearchRequest request) {
        IntPredicate test = request.filter();
        if (test == null) {
            return Selectivity.NONE;
        }
        return batchFilter == null ? Selectivity.sample(test, rows().size()) : batchFilter;
    }

    /**
     * The effort for a goal, or infinity if only a scan will do. An effort that the request names holds for its own k,
     * and grows from there as the default would.
     */
    double effort(SearchRequest request, SearchGoal goal) {
        if (goal.depth() >= rows().size()) {
            return Double.POSITIVE_INFINITY;
        }
        int k = inner.stopsByDistance() ? goal.k() : (int) Math.round(goal.depth());
        return (inner.stopsByDistance() ? 1 : goal.caution()) * Math.max(inner.minEffort(k), curve(request, k));
    }

    private double curve(SearchRequest request, int k) {
        if (request.effort() > 0) {
            return (double) request.effort()
                    * inner.effort(k)
                    / inner.effort(SearchGoal.first(request, Selectivity.NONE).k());
        }
        return calibration == null ? inner.effort(k) : calibration.effort(k, inner);
    }

    /** Whether scanning the rows that pass a filter costs less than a search. */
    boolean prefersScan(Selectivity filter, double effort, double depth) {
        return costs.scan(filter.rate()) < costs.search(effort, depth);
    }
}
