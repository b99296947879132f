package dev.kith.internal.lists;

import dev.kith.internal.codec.Estimates;
import dev.kith.internal.codec.ListScorer;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import java.util.stream.Stream;

/**
 * Gathers each query's candidates from the estimates of a {@link ListScorer}: the rows with the least estimates, and all
 * that are within the noise of those. A candidate's item is its row, and its key is its estimated squared distance.
 */
public final class CandidateSink implements ListScorer.Sink {
    private final ListScorer scorer;
    private final int[] places = new int[Estimates.CAPACITY];
    private CandidateBuffer[] buffers = new CandidateBuffer[0];
    private Collector[] collectors = new Collector[0];
    private boolean[] isFresh = new boolean[0];
    private float[] limits = new float[0];
    private int[] table = new int[0];
    private int keep;
    private double deviations;

    CandidateSink(ListScorer scorer) {
        this.scorer = scorer;
    }

    /**
     * Makes room for some queries.
     *
     * @param keep how many candidates each keeps at least
     * @param deviations how many times the noise an estimate may be past the last of those
     */
    public void reset(int count, int keep, double deviations) {
        this.keep = keep;
        this.deviations = deviations;
        if (buffers.length < count) {
            buffers = Stream.generate(CandidateBuffer::new).limit(count).toArray(CandidateBuffer[]::new);
            collectors = new Collector[count];
            isFresh = new boolean[count];
            limits = new float[count];
        }
    }

    /**
     * Starts on a query.
     *
     * @param collector has its filter, and counts its work
     * @param radius the farthest that a point can be and still matter
     */
    public void start(int query, Collector collector, double radius) {
        collectors[query] = collector;
        isFresh[query] = true;
        buffers[query].reset(keep, radius * radius, 0);
        update(query);
    }

    public CandidateBuffer candidates(int query) {
        return buffers[query];
    }

    /** The largest key that can still matter to a query. */
    float limit(int query) {
        return limits[query];
    }

    void charge(int query, double nanos) {
        collectors[query].work().visited(0, nanos);
    }

    @Override
    public void accept(int query, Estimates estimates) {
        collectors[query].work().visited(estimates.count, estimates.nanos);
        if (isFresh[query]) {
            begin(query, estimates);
        }
        take(query, estimates, limits[query] + estimates.bias);
    }

    /** The nearest list says how noisy a query's estimates are. Its best rows set a limit that keeps most others out. */
    private void begin(int query, Estimates estimates) {
        double margin = deviations * estimates.noise;
        double radius = Math.sqrt(buffers[query].limit()) + 2 * margin;
        buffers[query].reset(keep, radius * radius, margin / 2);
        isFresh[query] = false;
        update(query);
        long best = collectors[query].request().filter() == null ? keep : 2L * keep;
        if (2 * best <= estimates.count) {
            float limit = RankSelector.nearRank(estimates.squares, estimates.count, (int) best);
            take(query, estimates, Math.min(limit, limits[query] + estimates.bias));
        }
    }

    /** Moves the allowed rows within a limit from the estimates to the candidates. */
    private void take(int query, Estimates estimates, float limit) {
        int found = DenseKernel.INSTANCE.atMost(
                estimates.squares, 0, estimates.count, Math.min(limit, Float.MAX_VALUE), places);
        if (found == 0) {
            return;
        }
        Collector collector = collectors[query];
        CandidateBuffer buffer = buffers[query];
        collector.work().visited(0, found * CostModel.BUFFERED);
        for (int i = 0; i < found; i++) {
            int row = scorer.row(estimates.firstPosition + places[i]);
            if (collector.allows(row)) {
                float key = estimates.squares[places[i]] - estimates.bias;
                buffer.append(key > 0 ? key : 0, row);
            }
            estimates.squares[places[i]] = Float.POSITIVE_INFINITY;
        }
        if (buffer.isDue()) {
            mergeRepeats(buffer);
            buffer.cut();
            update(query);
        }
    }

    /** Drops what the last lists have made needless. */
    void finish(int count) {
        for (int query = 0; query < count; query++) {
            mergeRepeats(buffers[query]);
            buffers[query].cut();
        }
    }

    /** A row can be in two lists, and a list can be scanned again when a search widens. */
    private void mergeRepeats(CandidateBuffer buffer) {
        if (table.length < 4L * buffer.size()) {
            table = new int[Math.multiplyExact(4, buffer.size())];
        }
        buffer.mergeRepeats(table);
    }

    private void update(int query) {
        limits[query] = Math.nextUp((float) buffers[query].limit());
    }
}
