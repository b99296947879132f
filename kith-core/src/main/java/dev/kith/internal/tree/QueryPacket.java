package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;
import static dev.kith.internal.kernel.PacketKernel.LANES;
import static dev.kith.internal.kernel.PacketKernel.NUMBER_MASK;
import static dev.kith.internal.kernel.PacketKernel.RANKS_PER_PASS;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.kernel.PacketKernel;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Walks a {@link KdTree} once for a vector's worth of queries that lie close together. They share every decision, and
 * keep their best candidates in registers, so nearly nothing is left to mispredict.
 *
 * <p>First each query is taken to its own leaf, which gives it a bound. Then whatever was passed on the way is swept.
 * A candidate is known by its number: 32 times the count of leaves before its own, plus its place in that leaf.
 */
final class QueryPacket {
    private static final int MAX_LEAVES = (NUMBER_MASK + 1) / POINTS;

    // Past so many points within the bounds, floats cannot tell the rows apart, as from far away.
    private static final int LOGGED_PER_QUERY = 2 * POINTS;
    private static final int LOGGED_PER_NEIGHBOUR = 8;

    final int[] bounds = new int[LANES];
    final float[] margins = new float[LANES];
    final float[] queries;
    final double[] origin;

    private final KdNodes nodes;
    private final KdLeaves leaves;
    private final Rows block;
    private final PacketKernel kernel;
    private final float[] columns;
    private final int[] spare = new int[POINTS * LANES];
    private final List<Frame> frames = new ArrayList<>();
    private final long[] links = new long[MAX_LEAVES];
    private final int[] firstPlaces = new int[MAX_LEAVES];
    private int[] log = new int[8 * POINTS * LANES];
    private int[] best = new int[0];
    private SearchRequest request = SearchRequest.nearest(1);
    private int ranks;
    private long maxLog;
    private int open;
    private int leafCount;
    private int logEnd;

    /** A node whose boxes have been measured. */
    private static final class Frame {
        final int[] distances = new int[BOXES * LANES];
        final int[] nearest = new int[LANES];
        int node;
        int waiting;
    }

    QueryPacket(KdTree tree) {
        this.nodes = tree.nodes();
        this.leaves = tree.leaves();
        this.block = leaves.block();
        this.kernel = PacketKernel.of(block.data(), block.encoding(), block.dimensions());
        this.columns = new float[block.dimensions() * POINTS];
        this.queries = new float[block.dimensions() * LANES];
        this.origin = new double[block.dimensions()];
    }

    /** Searches for the queries, and says whether they were close enough together for that to finish. */
    boolean search(SearchRequest request) {
        this.request = request;
        ranks = request.k() == SearchRequest.ALL ? 0 : (request.k() / RANKS_PER_PASS + 1) * RANKS_PER_PASS;
        if (best.length != ranks * LANES) {
            best = new int[ranks * LANES];
        }
        Arrays.fill(best, Integer.MAX_VALUE);
        maxLog = (long) LANES * LANES * (LOGGED_PER_QUERY + LOGGED_PER_NEIGHBOUR * (long) request.k());
        open = 0;
        leafCount = 0;
        logEnd = 0;
        descend(nodes.root(), (1 << LANES) - 1);
        while (open > 0) {
            sweep();
        }
        return hasRoom();
    }

    private boolean hasRoom() {
        return leafCount < MAX_LEAVES && logEnd < maxLog;
    }

    int leafCount() {
        return leafCount;
    }

    /** The most numbers that {@link #finalists} writes. */
    static int mostFinalists() {
        return NUMBER_MASK + 1;
    }

    /** Lists the numbers of the candidates within a lane's bound, nearest first unless many tie. */
    int finalists(int lane, int[] numbers) {
        int bound = bounds[lane];
        boolean spilled = ranks == 0 || best[(ranks - 1) * LANES + lane] <= bound;
        int[] tags = spilled ? log : best;
        int end = spilled ? logEnd : best.length;
        int count = 0;
        for (int at = lane; at < end; at += LANES) {
            numbers[count] = tags[at] & NUMBER_MASK;
            count += (tags[at] - bound - 1) >>> 31;
        }
        return count;
    }

    int position(int number) {
        return KdNodes.target(links[number / POINTS]) + firstPlaces[number / POINTS] + number % POINTS;
    }

    /** A candidate's squared distance from a place, as {@link KdSearcher} would have it. */
    double square(int number, double[] place) {
        long link = links[number / POINTS];
        int index = firstPlaces[number / POINTS] + number % POINTS;
        long offset = KdLeaves.offset(block, KdNodes.target(link), KdNodes.size(link), index, 0);
        long stride = (long) KdNodes.size(link) * block.encoding().bytes();
        double total = 0;
        for (int axis = 0; axis < place.length; axis++, offset += stride) {
            double gap = block.encoding().get(block.data(), offset) - place[axis];
            total += gap * gap;
        }
        return total;
    }

    private void descend(long link, int lanes) {
        Frame frame = push(link);
        while (lanes != 0) {
            int box = frame.nearest[Integer.numberOfTrailingZeros(lanes)] & (BOXES - 1);
            int followers = 0;
            for (int lane = 0; lane < LANES; lane++) {
                followers |= (((frame.nearest[lane] ^ box) & (BOXES - 1)) - 1) >>> 31 << lane;
            }
            frame.waiting &= ~(1 << box);
            long child = nodes.child(frame.node, box);
            if (child < 0) {
                descend(child, lanes & followers);
            } else {
                scan(child);
            }
            lanes &= ~followers;
        }
    }

    /** Visits what the bounds reach of the last open node, and closes it. */
    private void sweep() {
        Frame frame = frames.get(open - 1);
        for (int boxes = kernel.reached(frame.distances, frame.waiting, bounds);
                boxes != 0 && hasRoom();
                boxes &= boxes - 1) {
            if (kernel.reached(frame.distances, Integer.lowestOneBit(boxes), bounds) != 0) {
                long child = nodes.child(frame.node, Integer.numberOfTrailingZeros(boxes));
                if (child < 0) {
                    push(child);
                    sweep();
                } else {
                    scan(child);
                }
            }
        }
        open--;
    }

    private Frame push(long link) {
        if (open == frames.size()) {
            frames.add(new Frame());
        }
        Frame frame = frames.get(open++);
        frame.node = KdNodes.target(link);
        frame.waiting = (1 << -KdNodes.size(link)) - 1;
        kernel.load(nodes.data(), frame.node * nodes.nodeBytes(), 2 * BOXES, origin, columns);
        kernel.boxes(columns, -KdNodes.size(link), queries, frame.distances, frame.nearest);
        return frame;
    }

    /** Only a run of equal rows is longer than a leaf, and its first k are all that can matter. */
    private void scan(long link) {
        int start = KdNodes.target(link);
        int size = KdNodes.size(link);
        int wanted = size > POINTS ? request.k() : size;
        for (int done = 0; done < size && wanted > 0 && hasRoom(); ) {
            int count = Math.min(request.filter() == null ? wanted : POINTS, Math.min(POINTS, size - done));
            kernel.load(block.data(), KdLeaves.offset(block, start, size, done, 0), size, origin, columns);
            wanted -= hideFiltered(start + done, count);
            if (logEnd + POINTS * LANES > log.length) {
                log = Arrays.copyOf(log, 2 * log.length);
            }
            int before = logEnd;
            logEnd = kernel.points(columns, count, leafCount * POINTS, queries, bounds, log, before);
            if (logEnd > before && ranks > 0) {
                kernel.merge(log, before, logEnd, spare, best, request.k(), margins, bounds);
            }
            links[leafCount] = link;
            firstPlaces[leafCount++] = done;
            done += count;
        }
    }

    /** Moves the loaded points that fail the filter out of reach, and returns how many are left. */
    private int hideFiltered(int position, int count) {
        IntPredicate filter = request.filter();
        int left = count;
        for (int i = 0; filter != null && i < count; i++) {
            if (!filter.test(leaves.row(position + i))) {
                columns[i] = Float.POSITIVE_INFINITY;
                left--;
            }
        }
        return left;
    }
}
