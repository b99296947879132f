package dev.kith.plan;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Request;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.search.Workers;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An approximate engine as users meet it, with its effort set for each request and its answers made whole. The methods
 * themselves only search at the effort that they are given.
 */
final class SteeredEngine implements Engine {
    private static final String CALIBRATION = "calibration";

    private final Engine inner;
    private final Distance distance;
    private final @Nullable Calibration calibration;
    private final Costs costs;

    /** In the stand-in for a batch, what is known of that batch's filter. */
    private final @Nullable Filter batchFilter;

    SteeredEngine(Engine inner, Distance distance, @Nullable Calibration calibration) {
        this(inner, distance, calibration, new Costs(inner), null);
    }

    private SteeredEngine(
            Engine inner,
            Distance distance,
            @Nullable Calibration calibration,
            Costs costs,
            @Nullable Filter batchFilter) {
        this.inner = inner;
        this.distance = distance;
        this.calibration = calibration;
        this.costs = costs;
        this.batchFilter = batchFilter;
    }

    static SteeredEngine open(Engine inner, Distance distance, Sections sections) {
        Sections stored = sections.under(CALIBRATION);
        return new SteeredEngine(inner, distance, stored.all().isEmpty() ? null : Calibration.open(stored));
    }

    @Override
    public void save(Sections sections) {
        inner.save(sections);
        if (calibration != null) {
            calibration.save(sections.under(CALIBRATION));
        }
    }

    @Override
    public Spec spec() {
        return inner.spec();
    }

    @Override
    public Rows rows() {
        return inner.rows();
    }

    @Override
    public int chunkSize() {
        return inner.chunkSize();
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return inner.order(queries, workers);
    }

    @Override
    public Searcher searcher() {
        return new SteeredSearcher(this, inner, distance);
    }

    /** Tests a filter once for each row if the batch would ask more often, and searches the few that pass exactly. */
    @Override
    public Engine forBatch(Request request, int queries, Workers workers) {
        if (request.filter() == null) {
            return this;
        }
        int size = rows().size();
        Filter filter = filter(request);
        double depth = Aim.first(request, filter).depth();
        if (filter.isSelective()) {
            double subset = costs.subset(filter.rate(), queries, distance);
            if (subset < Math.min(costs.scan(filter.rate()), costs.search(effort(request, depth), depth))) {
                return new SubsetEngine(this, filter.tabulate(size, workers), distance, queries, workers);
            }
        }
        if (queries * Costs.testsPerQuery(depth) > size) {
            filter = new Filter(filter.tabulate(size, workers)::get, filter.rate());
        }
        return new SteeredEngine(inner, distance, calibration, costs, filter);
    }

    @Nullable
    Measurement measurement() {
        return calibration == null ? null : calibration.measurement();
    }

    Filter filter(Request request) {
        IntPredicate test = request.filter();
        if (test == null) {
            return Filter.NONE;
        }
        return batchFilter == null ? Filter.sample(test, rows().size()) : batchFilter;
    }

    /**
     * The effort for finding rows as far down as {@code depth} in the unfiltered ranking, or infinity if only a scan
     * will do. An effort that the request names holds for its own k, and grows from there as the default would.
     */
    double effort(Request request, double depth) {
        if (depth >= rows().size()) {
            return Double.POSITIVE_INFINITY;
        }
        int k = (int) Math.round(depth);
        return Math.max(inner.leastEffort(k), curve(request, k));
    }

    private double curve(Request request, int k) {
        if (request.effort() > 0) {
            return (double) request.effort()
                    * inner.effort(k)
                    / inner.effort(Aim.first(request, Filter.NONE).k());
        }
        return calibration == null ? inner.effort(k) : calibration.effort(k, inner);
    }

    /** Whether scanning the rows that pass a filter costs less than a search. */
    boolean prefersScan(Filter filter, double effort, double depth) {
        return costs.scan(filter.rate()) < costs.search(effort, depth);
    }
}
