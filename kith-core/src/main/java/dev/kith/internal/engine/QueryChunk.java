package dev.kith.internal.engine;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.SparseRow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The queries of a batch that one worker answers together. A searcher has each query in a numbered slot while it works
 * on it: one slot if it takes them in turn, and one for each if it interleaves them.
 */
public final class QueryChunk {
    /** Reading a short query out of order is all waiting, so those of a chunk are read together. */
    private static final int MAX_GATHERED_COLUMNS = 16;

    private final Rows queries;
    private final int @Nullable [] order;
    private final BatchResults answers;
    private final List<double[]> points = new ArrayList<>();
    private final List<Collector> collectors = new ArrayList<>();
    private final List<Review> reviews = new ArrayList<>();
    private final SearchRequest asked;
    private SearchRequest request;
    private BatchResults.Page page = new BatchResults.Page(0, 0);
    private double[][] gathered = new double[0][];
    private int first;
    private int size;

    /** Sees each answer before it is filed, and may replace it. */
    public interface Review {
        void check(int index, Collector collector);
    }

    QueryChunk(Rows queries, int @Nullable [] order, SearchRequest request, BatchResults answers) {
        this.queries = queries;
        this.order = order;
        this.asked = request;
        this.request = request;
        this.answers = answers;
    }

    /** Answers the queries from {@code from} up to {@code to}. */
    void answer(Searcher searcher, int from, int to) {
        first = from;
        size = to - from;
        request = asked;
        reviews.clear();
        page = answers.newPage(from, size, page);
        if (order != null && queries.dimensions() <= MAX_GATHERED_COLUMNS) {
            gather(order);
        }
        searcher.searchAll(this);
        collectors.forEach(answers::takeWork);
    }

    private void gather(int[] order) {
        if (gathered.length == 0 || gathered[0].length < size) {
            gathered = new double[queries.dimensions()][size];
        }
        for (int column = 0; column < gathered.length; column++) {
            queries.gather(order, first, size, column, gathered[column]);
        }
    }

    public int size() {
        return size;
    }

    public SearchRequest request() {
        return request;
    }

    /**
     * Lets a searcher hand this chunk to another with a changed request, and review what that one finds. The last review
     * to be added sees an answer first.
     */
    public QueryChunk steer(SearchRequest request, Review review) {
        this.request = request;
        reviews.add(review);
        return this;
    }

    public int dimensions() {
        return queries.dimensions();
    }

    /** Reads a query into an array of the caller's. */
    public double[] read(int index, double[] point) {
        if (order == null || point.length > MAX_GATHERED_COLUMNS) {
            return queries.read(order == null ? first + index : order[first + index], point);
        }
        for (int column = 0; column < point.length; column++) {
            point[column] = gathered[column][index];
        }
        return point;
    }

    /** Reads the non-zeros of a query into a buffer of the caller's. */
    public SparseRow read(int index, SparseRow nonZeros) {
        return queries.read(order == null ? first + index : order[first + index], nonZeros);
    }

    /** Reads a query into a slot. */
    public double[] query(int index, int slot) {
        while (points.size() <= slot) {
            points.add(new double[queries.dimensions()]);
        }
        return read(index, points.get(slot));
    }

    /** The slot's collector, emptied. */
    public Collector open(int slot) {
        while (collectors.size() <= slot) {
            collectors.add(new Collector());
        }
        Collector collector = collectors.get(slot);
        collector.reset(request);
        return collector;
    }

    /** Files what the slot's collector holds as the answer to a query. Queries are closed in their order. */
    public void close(int index, int slot) {
        for (int i = reviews.size() - 1; i >= 0; i--) {
            reviews.get(i).check(index, collectors.get(slot));
        }
        page.add(index, collectors.get(slot));
    }
}
