package dev.kith.internal.lists;

import dev.kith.internal.codec.Estimates;
import dev.kith.internal.codec.ListScorer;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;

/**
 * Gathers each query's candidates from the estimates of a {@link ListScorer}: the rows with the least estimates, and all
 * that are within the noise of those. A batch jumps from query to query, so their state lies in a few flat arrays.
 */
public final class CandidateSink implements ListScorer.Sink {
    private static final int MIN_BETWEEN_CUTS = 8;
    private static final float MARGIN_IF_ALL_REJECTED = 1.5f;

    private final ListScorer scorer;
    private final CandidateCutter cutter = new CandidateCutter();
    private final CandidateBuffer result = new CandidateBuffer();
    private final int[] places = new int[Estimates.CAPACITY];
    private int keep;
    private float deviations;
    private boolean isFiltered;

    // By query.
    private Collector[] collectors = new Collector[0];
    private long[][] entries = new long[0][];
    private int[] sizes = new int[0];
    private int[] nextCuts = new int[0];
    private int[] visited = new int[0];
    private float[] nanos = new float[0];
    private float[] lasts = new float[0];
    private float[] limits = new float[0];
    private float[] margins = new float[0];

    CandidateSink(ListScorer scorer) {
        this.scorer = scorer;
    }

    /**
     * Makes room for some queries.
     *
     * @param keep how many candidates each keeps at least
     * @param deviations how many times the noise an estimated distance may be past the last of those
     */
    public void reset(int count, int keep, double deviations) {
        this.keep = keep;
        this.deviations = (float) deviations;
        if (collectors.length < count) {
            collectors = new Collector[count];
            entries = new long[count][2 * keep + MIN_BETWEEN_CUTS];
            sizes = new int[count];
            nextCuts = new int[count];
            visited = new int[count];
            nanos = new float[count];
            lasts = new float[count];
            limits = new float[count];
            margins = new float[count];
        }
    }

    /**
     * Starts on a query.
     *
     * @param collector has the filter, which the queries share, and counts the work
     * @param radius the farthest that a point can be and still matter
     * @param margin how far its distances can be off, beside the noise
     */
    public void start(int query, Collector collector, double radius, double margin) {
        isFiltered = collector.request().filter() != null;
        collectors[query] = collector;
        sizes[query] = 0;
        nextCuts[query] = keep;
        visited[query] = 0;
        nanos[query] = 0;
        lasts[query] = (float) (radius * radius);
        limits[query] = lasts[query];
        margins[query] = (float) margin;
    }

    /** Ends a query. Returns its rows under their estimated squared distances, in a buffer that the next call reuses. */
    public CandidateBuffer finish(int query) {
        cut(query);
        collectors[query].work().visited(visited[query], nanos[query]);
        result.reset(keep, Double.POSITIVE_INFINITY, 0);
        for (int i = 0; i < sizes[query]; i++) {
            result.append(CandidateCutter.key(entries[query][i]), CandidateCutter.row(entries[query][i]));
        }
        return result;
    }

    /** The estimate of the last candidate that a query must keep, or its squared radius until it has that many. */
    float last(int query) {
        return lasts[query];
    }

    void charge(int query, double time) {
        nanos[query] += (float) time;
    }

    @Override
    public void accept(int query, Estimates estimates) {
        if (visited[query] == 0) {
            begin(query, estimates);
        }
        visited[query] += estimates.count;
        charge(query, estimates.nanos);
        take(query, estimates, limits[query] + estimates.bias);
    }

    /** The nearest list says how noisy a query's estimates are. Its best rows set a limit that keeps most others out. */
    private void begin(int query, Estimates estimates) {
        margins[query] += deviations * estimates.noise;
        limits[query] = CandidateCutter.widen(limits[query], 2 * margins[query]);
        long best = isFiltered ? 2L * keep : keep;
        if (2 * best <= estimates.count) {
            float limit = RankSelector.nearRank(estimates.squares, estimates.count, (int) best);
            take(query, estimates, Math.min(limit, limits[query] + estimates.bias));
        }
    }

    /** Moves the allowed rows within a limit from the estimates to the candidates. */
    private void take(int query, Estimates estimates, float limit) {
        float[] squares = estimates.squares;
        int found = DenseKernel.INSTANCE.atMost(
                squares, 0, estimates.count, limit < Float.MAX_VALUE ? limit : Float.MAX_VALUE, places);
        if (found == 0) {
            return;
        }
        charge(query, found * CostModel.BUFFERED);
        int size = sizes[query];
        if (entries[query].length < size + found) {
            entries[query] = Arrays.copyOf(entries[query], size + size / 2 + found);
        }
        long[] own = entries[query];
        for (int i = 0; i < found; i++) {
            int row = scorer.row(estimates.firstPosition + places[i]);
            own[size] = CandidateCutter.entry(squares[places[i]] - estimates.bias, row);
            size += !isFiltered || collectors[query].allows(row) ? 1 : 0;
            squares[places[i]] = Float.POSITIVE_INFINITY;
        }
        sizes[query] = size;
        if (size >= nextCuts[query]) {
            cut(query);
        }
    }

    /**
     * Where a filter rejects the nearest rows, the first allowed ones lie in a dense shell, in which noise changes the
     * order far more. So the more it rejects, the more candidates are kept.
     */
    private void cut(int query) {
        float rejected = isFiltered ? 1 - (float) collectors[query].passRate() : 0;
        int rank = (int) Math.min(Integer.MAX_VALUE / 2, keep + (long) (scorer.spareIfAllRejected() * rejected * keep));
        long[] own = entries[query];
        int size = cutter.mergeRepeats(own, sizes[query]);
        if (size >= rank) {
            float last = cutter.keyOfRank(own, size, rank);
            lasts[query] = Math.min(lasts[query], last);
            limits[query] = Math.min(
                    limits[query],
                    CandidateCutter.widen(last, (1 + MARGIN_IF_ALL_REJECTED * rejected) * margins[query]));
            size = CandidateCutter.retain(own, size, limits[query]);
        }
        sizes[query] = size;
        nextCuts[query] = size < rank ? rank : size + Math.max(MIN_BETWEEN_CUTS, size / 2);
    }
}
