package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Walks a {@link KdTree}, nearest box first. It works in totals of the reduction, such as squared distances, and only the
 * finalists get a true distance.
 */
final class KdSearcher implements Searcher {
    private static final SelectKernel SELECT = SelectKernel.INSTANCE;

    /** The first leaves that a search visits hold most of its answer. */
    private static final int LIKELY_ROWS = 4 * POINTS;

    /** This many different totals, beside two for each neighbour, show that their leading bits rule nothing out. */
    private static final int MAX_UNRESOLVED = 24;

    /** So does a root whose boxes are all within this factor of the nearest. */
    private static final double UNRESOLVED = 1 + 0x1p-10;

    private final KdTree tree;
    private final KdNodes nodes;
    private final KdLeaves leaves;
    private final Rows block;
    private final long nodeBytes;
    private final double nanosPerStep;
    private final Reduction reduction;
    private final ColumnKernel boxKernel;
    private final ColumnKernel pointKernel;
    private final @Nullable LeafFilter filter;
    private final MetricTransform.Probe probe;
    private final KdReranker finalists;
    private final CandidateBuffer candidates = new CandidateBuffer();
    /** Any one place if they lie on the unit sphere, and otherwise empty. */
    private final double[] onSphere;

    private final double[] totals = new double[POINTS];
    private double[][] boxTotals = new double[0][];

    private @Nullable FarSearcher far;
    private @Nullable AntipodeSearcher opposite;

    // The search under way.
    private double[] place = new double[0];
    private Collector collector = new Collector();
    private SearchRequest request = collector.request();
    private double surelyWithin;
    private long nextCheck;
    private boolean isFar;

    private int steps;
    private int visited;

    /** Keeps the JIT from dropping a read that only fills the cache. */
    int touched;

    KdSearcher(KdTree tree) {
        this.tree = tree;
        this.nodes = tree.nodes();
        this.leaves = tree.leaves();
        this.block = leaves.block();
        this.nodeBytes = nodes.nodeBytes();
        this.nanosPerStep = CostModel.kdStep(block.dimensions());
        this.reduction = tree.reduction();
        this.boxKernel = tree.boxKernel(ColumnKernel.Target.BOXES);
        this.pointKernel = tree.pointKernel();
        this.filter = LeafFilter.of(tree);
        this.probe = new MetricTransform.Probe(tree.space(), block.encoding());
        this.finalists = new KdReranker(tree);
        this.onSphere =
                AntipodeSearcher.suits(tree.space()) ? leaves.read(0, new double[block.dimensions()]) : new double[0];
    }

    @Override
    public void search(double[] query, Collector collector) {
        this.collector = collector;
        request = collector.request();
        place = probe.bind(query);
        double reach = probe.reach(request.radius());
        if (reach < 0) {
            return;
        }
        if (looksFromAntipode(place, request)) {
            opposite = opposite == null ? new AntipodeSearcher(tree) : opposite;
            opposite.search(query, place, reach, collector);
            return;
        }
        candidates.reset(request.k(), limitFor(reduction, reach), probe.slack());
        surelyWithin = request.countOnly() ? surelyWithin(reach) : -1;
        if (filter != null) {
            filter.bind(place);
        }
        steps = 0;
        visited = 0;
        nextCheck = MAX_UNRESOLVED + 6L * request.k();
        isFar = false;
        visit(nodes.root(), 0);
        collector.work().visited(visited, steps * nanosPerStep);

        if (isFar) {
            far = far == null ? new FarSearcher(tree) : far;
            far.search(query, collector);
            return;
        }
        candidates.finish();
        finalists.bind(query);
        for (int i = 0; i < candidates.size(); i++) {
            finalists.offer(candidates.key(i), candidates.item(i), collector);
        }
        finalists.flush(collector);
    }

    /** Whether the nearest rows are sought on a sphere, where all are more than a right angle from this place. */
    boolean looksFromAntipode(double[] place, SearchRequest request) {
        if (request.k() == SearchRequest.ALL) {
            return false;
        }
        double cosine = 0;
        for (int axis = 0; axis < onSphere.length; axis++) {
            cosine += place[axis] * onSphere[axis];
        }
        if (cosine >= 0) {
            return false;
        }
        long root = KdNodes.target(nodes.root()) * nodeBytes;
        return boxKernel.measure(nodes.data(), root, 2 * BOXES, BOXES, place, AntipodeSearcher.QUARTER_TURN, totals)
                < 0;
    }

    /** A total that admits every row within a distance. */
    static double limitFor(Reduction reduction, double distance) {
        return distance == Double.POSITIVE_INFINITY ? distance : CandidateBuffer.limitFor(reduction.raise(distance));
    }

    /** A total up to which rows can be counted without a look at their true distances, or -1. */
    private double surelyWithin(double reach) {
        double inner = reach * (1 - 0x1p-30) - 3 * probe.slack();
        double total = inner > 0 ? reduction.raise(inner) : 0;
        return Reduction.isSafe(total) ? total : -1;
    }

    private void visit(long link, int depth) {
        int node = KdNodes.target(link);
        if (depth == boxTotals.length) {
            boxTotals = Arrays.copyOf(boxTotals, depth + 1);
            boxTotals[depth] = new double[BOXES];
        }
        double[] boxes = boxTotals[depth];
        int lane =
                boxKernel.measure(nodes.data(), node * nodeBytes, 2 * BOXES, BOXES, place, candidates.limit(), boxes);
        steps++;
        long waiting = (1L << -KdNodes.size(link)) - 1;
        if (depth == 0 && lane >= 0 && boxes[lane] > 0 && request.k() != SearchRequest.ALL) {

            isFar = waiting > 1 && (waiting & ~SELECT.atMost16(boxes, boxes[lane] * UNRESOLVED)) == 0;
            lane = isFar ? -1 : lane;
        }
        while (lane >= 0) {
            long child = nodes.child(node, lane);
            if (child < 0) {
                visit(child, depth + 1);
            } else {
                visitLeaf(KdNodes.target(child), KdNodes.size(child));
            }
            waiting &= ~(1L << lane) & SELECT.atMost16(boxes, candidates.limit());
            lane = waiting == 0 ? -1 : nearest(boxes, waiting);
        }
    }

    /** The waiting box with the least total. */
    static int nearest(double[] boxes, long waiting) {
        long best = Long.MAX_VALUE;
        for (; waiting != 0; waiting &= waiting - 1) {
            int lane = Long.numberOfTrailingZeros(waiting);
            long tagged = (Double.doubleToRawLongBits(boxes[lane]) & -BOXES) | lane;
            long gap = tagged - best;
            best += gap & (gap >> 63);
        }
        return (int) best & (BOXES - 1);
    }

    /** Only a run of equal rows takes more than one turn of the loop, and its first k are all that can matter. */
    private void visitLeaf(int start, int size) {
        if (filter != null && filter.rulesOut(start, size, candidates.limit())) {
            steps++;
            visited += size;
            return;
        }
        // The row numbers are wanted last. Asking now lets the wait for them overlap the wait for the points.
        if (visited < LIKELY_ROWS) {
            touched = leaves.row(start) + leaves.row(start + size - 1);
        }
        int taken = 0;
        int done = 0;
        do {
            int count = Math.min(POINTS, size - done);
            long offset = KdLeaves.offset(block, start, size, done, 0);
            int nearest = pointKernel.measure(block.data(), offset, size, count, place, candidates.limit(), totals);
            steps++;
            visited += count;
            if (nearest < 0) {
                return;
            }
            if (request.k() == 1 && request.filter() == null) {
                candidates.lowerTo(totals[nearest]);
            }
            taken += take(SELECT.atMost32(totals, candidates.limit()) & ((1L << count) - 1), start + done);
            done += count;
        } while (done < size && taken < request.k());
    }

    private int take(long mask, int firstPosition) {
        mask = leaves.allowed(mask, firstPosition, collector);
        if (surelyWithin >= 0) {
            long sure = mask & SELECT.atMost32(totals, surelyWithin);
            collector.count(Long.bitCount(sure));
            mask ^= sure;
        }
        if (mask != 0) {
            candidates.addAll(totals, mask, firstPosition);
            if (candidates.size() > nextCheck) {
                checkResolution();
            }
        }
        return Long.bitCount(mask);
    }

    /** Ends the walk if the candidates pile up although they do not tie. */
    private void checkResolution() {
        candidates.finish();
        int changes = 0;
        for (int i = 1; i < candidates.size(); i++) {
            changes += candidates.key(i) != candidates.key(i - 1) ? 1 : 0;
        }
        nextCheck += candidates.size();
        isFar = changes > MAX_UNRESOLVED + 2L * request.k();
        if (isFar) {
            candidates.reset(request.k(), -1, 0);
        }
    }
}
