package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;
import static dev.kith.internal.kernel.ColumnKernel.POINTS;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.PairList;
import dev.kith.internal.collect.PairTable;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the pairs of a {@link KdTree}'s own rows that lie within a radius. Each point looks only at the positions after
 * its own, so a pair is measured once, and the points of a leaf share one walk to the nodes around them. Not thread-safe.
 */
final class SelfJoin {
    private static final SelectKernel SELECT = SelectKernel.INSTANCE;
    private static final int LEAVES_PER_CHUNK = 64;

    private final KdNodes nodes;
    private final KdLeaves leaves;
    private final Rows block;
    private final Reduction reduction;
    private final ColumnKernel boxKernel;
    private final ColumnKernel pointKernel;
    private final KdReranker finalists;
    private final SearchRequest within;
    private final double limit;
    private final Collector collector = new Collector();
    private final List<Twig> twigs = new ArrayList<>();
    private final double[] point;
    private final double[] totals = new double[POINTS];

    /** A node, with the mask of its leaves that the points of the current leaf may reach. */
    private record Twig(int node, long lanes) {}

    private SelfJoin(KdTree tree, double radius) {
        this.nodes = tree.nodes();
        this.leaves = tree.leaves();
        this.block = leaves.block();
        this.reduction = tree.reduction();
        this.boxKernel = tree.boxKernel(ColumnKernel.Target.BOXES);
        this.pointKernel = tree.pointKernel();
        this.finalists = new KdReranker(tree);
        this.within = new SearchRequest(SearchRequest.ALL, radius, null, 0, false);
        this.limit = KdSearcher.limitFor(reduction, Math.max(0, radius));
        this.point = new double[block.dimensions()];
    }

    /** The tree's points must be the rows themselves. */
    static PairTable run(KdTree tree, double radius, Workers workers) {
        int leaves = tree.leaves().leafCount();
        PairList[] parts = new PairList[Math.ceilDiv(leaves, LEAVES_PER_CHUNK)];
        workers.run("searching", leaves, LEAVES_PER_CHUNK, () -> {
            SelfJoin join = new SelfJoin(tree, radius);
            return (from, to) -> {
                PairList found = new PairList(LEAVES_PER_CHUNK * POINTS);
                for (int leaf = from; leaf < to; leaf++) {
                    join.joinLeaf(leaf, found);
                }
                parts[from / LEAVES_PER_CHUNK] = found;
            };
        });
        return PairTable.of(List.of(parts), tree.leaves().start(leaves), workers);
    }

    private void joinLeaf(int leaf, PairList found) {
        int start = leaves.start(leaf);
        int end = leaves.start(leaf + 1);
        twigs.clear();
        double reach = Math.max(0, within.radius()) + centre(start, end - start);
        collectTwigs(nodes.root(), start, KdSearcher.limitFor(reduction, reach));
        for (int position = start; position < end; position++) {
            finalists.bind(leaves.read(leaf, position, point));
            collector.reset(within);
            for (Twig twig : twigs) {
                for (long lanes = twig.lanes & reached(twig.node, limit); lanes != 0; lanes &= lanes - 1) {
                    scan(nodes.child(twig.node, Long.numberOfTrailingZeros(lanes)), position + 1);
                }
            }
            found.addAll(leaves.row(position), collector);
        }
    }

    /** Moves the point to the mean of a leaf, and returns a distance within which all of that lies. */
    private double centre(int start, int size) {
        int count = Math.min(size, POINTS); // a longer leaf is a run of equal rows
        Arrays.fill(point, 0);
        for (int axis = 0; axis < point.length; axis++) {
            for (int i = 0; i < count; i++) {
                point[axis] += leaves.get(start, size, i, axis) / POINTS;
            }
            point[axis] = Math.clamp(point[axis] * ((double) POINTS / count), -Double.MAX_VALUE, Double.MAX_VALUE);
        }
        pointKernel.measure(block.data(), KdLeaves.offset(block, start, size, 0, 0), size, count, point, 0, totals);
        double farthest = Reduction.SMALLEST_SAFE_TOTAL;
        for (int i = 0; i < count; i++) {
            farthest = Math.max(farthest, totals[i]);
        }
        return reduction.root(farthest);
    }

    private void collectTwigs(long link, int firstPosition, double wideLimit) {
        int node = KdNodes.target(link);
        long later = 0;
        for (long lanes = reached(node, wideLimit) & ((1L << -KdNodes.size(link)) - 1);
                lanes != 0;
                lanes &= lanes - 1) {
            long child = nodes.child(node, Long.numberOfTrailingZeros(lanes));
            if (child < 0) {
                collectTwigs(child, firstPosition, wideLimit);
            } else if (KdNodes.target(child) >= firstPosition) {
                later |= Long.lowestOneBit(lanes);
            }
        }
        if (later != 0) {
            twigs.add(new Twig(node, later));
        }
    }

    /** The mask of a node's boxes whose totals from the point are within a limit. */
    private long reached(int node, double most) {
        boxKernel.measure(nodes.data(), node * nodes.nodeBytes(), 2 * BOXES, BOXES, point, most, totals);
        return SELECT.atMost16(totals, most);
    }

    /** Offers what is near the point in a leaf, from a position on. */
    private void scan(long link, int firstPosition) {
        int start = KdNodes.target(link);
        int size = KdNodes.size(link);
        for (int done = Math.max(0, firstPosition - start); done < size; done += POINTS) {
            int count = Math.min(POINTS, size - done);
            long offset = KdLeaves.offset(block, start, size, done, 0);
            if (pointKernel.measure(block.data(), offset, size, count, point, limit, totals) < 0) {
                return;
            }
            for (long near = SELECT.atMost32(totals, limit) & ((1L << count) - 1); near != 0; near &= near - 1) {
                int index = Long.numberOfTrailingZeros(near);
                finalists.offer(totals[index], start + done + index, collector);
            }
        }
    }
}
