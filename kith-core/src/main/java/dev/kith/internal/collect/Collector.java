package dev.kith.internal.collect;

import dev.kith.internal.metric.Scorer;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Gathers the answer to one {@link SearchRequest}, and owns the pruning bound, the filter and the tie rule: of two rows at
 * one distance, the lower comes first.
 *
 * <p>Rows are appended until there are k. They become a max-heap only when a bound or a replacement needs one, so
 * a method that offers just its finalists pays for no heap.
 */
public final class Collector {
    private final SearchStats work = new SearchStats();
    private final PairSorter sorter = new PairSorter();
    private SearchRequest request = SearchRequest.nearest(1);
    private double[] distances = new double[16];
    private int[] rows = new int[16];
    private int size;
    private boolean isHeap;
    private int asked;
    private int passed;
    private boolean holdsOut;

    public void reset(SearchRequest request) {
        this.request = request;
        size = 0;
        isHeap = false;
        asked = 0;
        passed = 0;
    }

    /** Forgets the rows offered so far. */
    public void clear() {
        reset(request);
    }

    public SearchRequest request() {
        return request;
    }

    public SearchStats work() {
        return work;
    }

    /** Whether the row passes the filter. Methods ask before they spend work on a row, and before they offer it. */
    public boolean allows(int row) {
        IntPredicate filter = request.filter();
        if (filter == null) {
            return true;
        }
        boolean passes = filter.test(row);
        asked++;
        passed += passes ? 1 : 0;
        return passes;
    }

    /** The share of the rows asked about that passed the filter, which is its pass rate around this query. */
    public double passRate() {
        return (passed + 1.0) / (asked + 1.0);
    }

    /** That share, raised by two standard errors of the count. */
    public double highestPassRate() {
        return passRate() * (1 + 2 / Math.sqrt(passed + 1.0));
    }

    /** Says whether the rows that fail the filter are held out, as while recall is measured. */
    public void setHoldsOut(boolean holdsOut) {
        this.holdsOut = holdsOut;
    }

    /** Whether a graph must not follow the edges of rows that fail the filter, since a real query has no such rows. */
    public boolean holdsOut() {
        return holdsOut;
    }

    /** No row farther than this can enter the answer. */
    public double bound() {
        if (size < request.k()) {
            return request.radius();
        }
        makeHeap();
        return distances[0];
    }

    /** Whether {@link #offer} would keep this row at this distance. If not, it keeps no later or farther row either. */
    public boolean admits(double distance, int row) {
        double bound = bound();
        return distance < bound || (distance == bound && (size < request.k() || row < rows[0]));
    }

    /** Takes a row with its true distance, and says whether it was kept. A row may be offered only once. */
    public boolean offer(double distance, int row) {
        if (size < request.k()) {
            return distance <= request.radius() && append(distance, row);
        }
        makeHeap();
        if (!PairSorter.precedes(distance, row, distances[0], rows[0])) {
            return false;
        }
        sink(0, distance, row);
        return true;
    }

    /** Scores the listed rows, at most {@link Scorer#BLOCK}, and offers them. The caller has applied the filter. */
    public void offerAll(Scorer scorer, int[] list, int count) {
        double[] scores = scorer.scoreBlock(list, count);
        work.scored(count, scorer.rows());
        double bound = bound();
        for (int i = 0; i < count; i++) {
            if (scores[i] <= bound) {
                offer(scores[i], list[i]);
            }
        }
    }

    /** Offers, or counts, the answer of another search. */
    public void offerAll(SearchResult answer) {
        for (int rank = 0; rank < answer.size(); rank++) {
            if (request.countOnly()) {
                size++;
            } else {
                offer(answer.distance(rank), answer.row(rank));
            }
        }
    }

    /** Counts rows that are known to qualify, for a request that only counts. */
    public void count(int rows) {
        size += rows;
    }

    /** Writes the answer, in order, into two arrays from {@code start} on. */
    public void sortInto(int[] intoRows, double[] intoDistances, int start) {
        sorter.sort(distances, rows, size, intoDistances, intoRows, start);
    }

    public int size() {
        return size;
    }

    /** One of the rows held, which are in no order. */
    public int row(int index) {
        return rows[index];
    }

    public double distance(int index) {
        return distances[index];
    }

    private boolean append(double distance, int row) {
        if (!request.countOnly()) {
            if (size == rows.length) {
                rows = Arrays.copyOf(rows, 2 * size);
                distances = Arrays.copyOf(distances, 2 * size);
            }
            distances[size] = distance;
            rows[size] = row;
        }
        size++;
        return true;
    }

    private void makeHeap() {
        if (!isHeap) {
            for (int node = size / 2 - 1; node >= 0; node--) {
                sink(node, distances[node], rows[node]);
            }
            isHeap = true;
        }
    }

    /** 1 if the second of two entries sorts after the first. That is a toss-up, so only a tie takes a branch. */
    private int later(int first, int second) {
        return distances[first] == distances[second]
                ? (rows[first] - rows[second]) >>> 31
                : (int) (Double.doubleToRawLongBits(distances[first] - distances[second]) >>> 63);
    }

    private void sink(int node, double distance, int row) {
        for (int child = 2 * node + 1; child < size; child = 2 * node + 1) {
            if (child + 1 < size) {
                child += later(child, child + 1);
            }
            if (!PairSorter.precedes(distance, row, distances[child], rows[child])) {
                break;
            }
            distances[node] = distances[child];
            rows[node] = rows[child];
            node = child;
        }
        distances[node] = distance;
        rows[node] = row;
    }
}
