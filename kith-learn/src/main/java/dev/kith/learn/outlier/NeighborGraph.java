package dev.kith.learn.outlier;

import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.RowBatches;
import dev.kith.learn.internal.numeric.ScratchMemory;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The k nearest points of each of some queries. It keeps their numbers, and of their distances only the last. */
final class NeighborGraph {
    /** Each thread finds about this many neighbours in a block, whose results then die young. */
    private static final int NEIGHBORS_PER_THREAD = 1 << 16;

    private static final int MIN_QUERIES_PER_THREAD = 256;

    /** The neighbours' points are gathered this many numbers at a time. */
    private static final int GATHERED_NUMBERS = 1 << 19;

    private final PointIndex stored;
    private final EncodedRows queries;
    private final int k;
    private final int blockSize;

    /** The numbers of the neighbours take most of the memory, so as many as fit share a word. */
    private final int bitsPerId;

    private final int idsPerWord;
    private final int wordsPerQuery;

    /** By block of queries, then by query, then by rank. */
    private final long[][] ids;

    private final double[] lastDistances;

    /** Takes one query with the points of its neighbours, on any thread. */
    interface Visitor {
        void visit(int query, double[] point, Vectors neighbors);
    }

    private NeighborGraph(PointIndex stored, EncodedRows queries, int k, int blockSize) {
        this.stored = stored;
        this.queries = queries;
        this.k = k;
        this.blockSize = blockSize;
        this.bitsPerId = Integer.SIZE - Integer.numberOfLeadingZeros(stored.points.size());
        this.idsPerWord = Long.SIZE / bitsPerId;
        this.wordsPerQuery = Math.ceilDiv(k, idsPerWord);
        this.ids = new long[Math.ceilDiv(queries.size(), blockSize)][];
        this.lastDistances = new double[queries.size()];
    }

    /** Each point's nearest others. */
    static NeighborGraph ofOwnPoints(PointIndex stored, int k) {
        EncodedRows points = stored.points;
        // One search of all points is the fastest, and is taken if its results are no larger than the points.
        if (2L * k > stored.dimensions() && points.size() > blockSize(stored, k)) {
            return inBlocks(stored, points, k, true);
        }
        NeighborGraph graph = new NeighborGraph(stored, points, k, points.size());
        List<Neighbors> found = stored.searchSelf(graph.query(k, 0));
        graph.keep(0, point -> found.get(stored.id(point)));
        return graph;
    }

    static NeighborGraph of(PointIndex stored, EncodedRows queries, int k) {
        return inBlocks(stored, queries, k, false);
    }

    int k() {
        return k;
    }

    int neighbor(int query, int rank) {
        long word = ids[query / blockSize][query % blockSize * wordsPerQuery + rank / idsPerWord];
        return (int) ((word >>> (rank % idsPerWord * bitsPerId)) & ((1L << bitsPerId) - 1));
    }

    double lastDistance(int query) {
        return lastDistances[query];
    }

    /** Visits every query, with one visitor for each thread. The index is not needed for this. */
    void visit(Supplier<Visitor> visitors) {
        long numbers = (long) k * stored.dimensions();
        int size = (int) Math.max(stored.workers.threads(), GATHERED_NUMBERS / numbers);
        try (ScratchMemory queryMemory = new ScratchMemory();
                ScratchMemory neighborMemory = new ScratchMemory()) {
            for (int start = 0; start < queries.size(); start += size) {
                int first = start;
                int count = Math.min(size, queries.size() - first);
                Vectors own = queries.points(IntStream.range(first, first + count), queryMemory);
                Vectors near = stored.points.points(
                        IntStream.range(0, count * k).map(i -> neighbor(first + i / k, i % k)), neighborMemory);
                RowBatches.forEach(count, (int) Math.min(GATHERED_NUMBERS, numbers), stored.workers, () -> {
                    Visitor visitor = visitors.get();
                    double[] point = new double[own.dimensions()];
                    return (from, to) -> {
                        for (int i = from; i < to; i++) {
                            visitor.visit(first + i, own.row(i, point), near.slice(i * k, (i + 1) * k));
                        }
                    };
                });
            }
        }
    }

    private static NeighborGraph inBlocks(PointIndex stored, EncodedRows queries, int k, boolean skipsSelf) {
        NeighborGraph graph = new NeighborGraph(stored, queries, k, blockSize(stored, k));
        try (ScratchMemory memory = new ScratchMemory()) {
            for (int block = 0; block < graph.ids.length; block++) {
                int first = block * graph.blockSize;
                List<Neighbors> found = stored.search(
                        queries.points(IntStream.range(first, first + graph.sizeOf(block)), memory),
                        graph.query(skipsSelf ? k + 1 : k, first));
                graph.keep(block, i -> skipsSelf ? found.get(i).without(stored.id(first + i), k) : found.get(i));
            }
        }
        return graph;
    }

    private static int blockSize(PointIndex stored, int k) {
        return stored.workers.threads() * Math.max(MIN_QUERIES_PER_THREAD, NEIGHBORS_PER_THREAD / k);
    }

    private int sizeOf(int block) {
        return Math.min(blockSize, queries.size() - block * blockSize);
    }

    private Query query(int count, int searched) {
        return Query.nearest(count)
                .progress(
                        (_, done, _) -> stored.progress.report("finding neighbours", searched + done, queries.size()));
    }

    private void keep(int block, IntFunction<Neighbors> found) {
        long[] kept = new long[Math.multiplyExact(sizeOf(block), wordsPerQuery)];
        RowBatches.forEach(sizeOf(block), k, stored.workers, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                Neighbors near = found.apply(i);
                lastDistances[block * blockSize + i] = near.distance(k - 1);
                for (int rank = 0; rank < k; rank++) {
                    kept[i * wordsPerQuery + rank / idsPerWord] |=
                            (long) stored.point(near.id(rank)) << (rank % idsPerWord * bitsPerId);
                }
            }
        });
        ids[block] = kept;
    }
}
