package dev.kith.internal.tree;

import dev.kith.internal.collect.PairTable;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.jit.KernelWarmup;
import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A KD-tree (Bentley, 1975) laid out for vectors. Four levels of splits make one node, whose 16 tight boxes are
 * measured at once, and a leaf's 32 points are measured at once too. A search therefore makes a handful of decisions
 * where a binary tree makes dozens, each of which the processor may mispredict.
 *
 * @param originals the rows, where the leaves hold their places instead
 * @param smallest no coordinate but 0 is smaller than this in size
 */
record KdTree(
        MetricTransform space,
        KdNodes nodes,
        KdLeaves leaves,
        @Nullable Rows originals,
        double smallest) implements Engine {
    private static final int QUERIES_PER_CHUNK = 2048;

    static KdTree open(Sections sections, Distance distance) {
        MetricTransform space = MetricTransform.open(sections, distance);
        KdLeaves leaves = KdLeaves.open(sections);
        KdNodes nodes = new KdNodes(
                sections.segment("nodes"), leaves.block().encoding(), space.dimensions(), sections.longs("root")[0]);
        Rows originals = space.isIdentity() ? null : Rows.open(sections.under("rows"));
        return new KdTree(space, nodes, leaves, originals, sections.doubles("smallest")[0]);
    }

    @Override
    public void save(Sections sections) {
        space.save(sections);
        leaves.save(sections);
        sections.put("nodes", nodes.data())
                .put("root", new long[] {nodes.root()})
                .put("smallest", new double[] {smallest});
        if (originals != null) {
            originals.save(sections.under("rows"));
        }
    }

    Reduction reduction() {
        return ((Distance.Norm) space.between()).reduction();
    }

    ColumnKernel boxKernel(ColumnKernel.Target target) {
        return ColumnKernel.of(target, reduction(), nodes.data(), nodes.encoding(), space.dimensions());
    }

    ColumnKernel pointKernel() {
        Rows block = leaves.block();
        return ColumnKernel.of(
                ColumnKernel.Target.POINTS, reduction(), block.data(), block.encoding(), block.dimensions());
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("kd-tree");
    }

    @Override
    public Rows rows() {
        return originals == null ? leaves.restore() : originals;
    }

    @Override
    public Rows select(int[] rows) {
        return originals == null ? leaves.restore(rows) : originals.select(rows);
    }

    @Override
    public Searcher searcher() {
        return new KdSearcher(this);
    }

    @Override
    public Searcher searcher(SearchRequest request, int queries) {
        return PacketSearcher.suits(this, request, queries) ? new PacketSearcher(this) : searcher();
    }

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        if (PacketSearcher.suits(this, request, queries)) {
            KernelWarmup.awaitPackets(leaves.block(), queries);
        }
        return this;
    }

    @Override
    public int chunkSize() {
        return Math.max(1, QUERIES_PER_CHUNK / space.dimensions());
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return ZOrder.of(queries, workers);
    }

    @Override
    public @Nullable PairTable pairs(double radius, Workers workers) {
        return originals == null ? SelfJoin.run(this, radius, workers) : null;
    }

    @Override
    public void inBox(double[] low, double[] high, IntConsumer found) {
        if (originals == null) {
            inBox(nodes.root(), low, high, found);
        } else {
            Engine.super.inBox(low, high, found);
        }
    }

    private void inBox(long link, double[] low, double[] high, IntConsumer found) {
        int target = KdNodes.target(link);
        int size = KdNodes.size(link);
        for (int i = 0; i < Math.abs(size); i++) {
            boolean meets = true;
            for (int axis = 0; meets && axis < low.length; axis++) {
                double least = size < 0 ? nodes.low(target, i, axis) : leaves.get(target, size, i, axis);
                double most = size < 0 ? nodes.high(target, i, axis) : least;
                meets = most >= low[axis] && least <= high[axis];
            }
            if (meets && size < 0) {
                inBox(nodes.child(target, i), low, high, found);
            } else if (meets) {
                found.accept(leaves.row(target + i));
            }
        }
    }
}
