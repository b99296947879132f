package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Divides the rows, copies them into leaves, and gathers the binary division into wide nodes from the bottom up. */
final class KdBuilder {
    private static final int NODES_PER_CHUNK = 128;

    private final Rows places;
    private final RowPermutation order;
    private final Rows block;

    private final List<Child> inner = new ArrayList<>();
    private double smallest = Double.POSITIVE_INFINITY;

    /** A leaf, or a node with children. The box is the low and the high of each axis in turn. */
    private record Child(double[] box, long link, List<Child> children) {}

    private KdBuilder(Rows places) {
        this.places = places;
        this.order = new RowPermutation(places.size());
        this.block = KdLeaves.allocate(places.encoding(), places.size(), places.dimensions());
    }

    static KdTree build(Rows rows, BuildContext context) {
        MetricTransform space = MetricTransform.of(context.distance(), rows);
        return new KdBuilder(space.place(rows, context.workers())).build(rows, space, context);
    }

    private KdTree build(Rows originals, MetricTransform space, BuildContext context) {
        SplitNode division = TopLevelSplit.divide(places, order, context);
        List<SplitNode> buckets = division.leaves();
        Rows floats = places.encoding() == RowEncoding.DOUBLE && LeafFilter.suits(space)
                ? KdLeaves.allocate(RowEncoding.FLOAT, places.size(), places.dimensions())
                : null;
        List<Rows> blocks = floats == null ? List.of(block) : List.of(block, floats);
        context.workers().run("building", buckets.size(), 1, () -> {
            SubtreeBuilder builder = new SubtreeBuilder(order, places, originals, blocks);
            return (bucket, _) -> builder.build(buckets.get(bucket));
        });
        List<SplitNode> parts = division.leaves();
        int[] starts = new int[parts.size() + 1];
        Arrays.setAll(starts, leaf -> leaf < parts.size() ? parts.get(leaf).from : places.size());

        List<Child> top = gather(division);
        Child root = node(top);
        KdNodes nodes = new KdNodes(
                KdNodes.allocate(inner.size(), places.encoding(), places.dimensions()),
                places.encoding(),
                places.dimensions(),
                root.link);
        context.workers()
                .silent()
                .run(
                        "building",
                        inner.size(),
                        NODES_PER_CHUNK,
                        () -> (from, to) -> inner.subList(from, to).forEach(node -> write(node, nodes)));
        KdLeaves stored = new KdLeaves(block, floats, Memory.of(order.rows), Memory.of(starts));
        return new KdTree(space, nodes, stored, space.isIdentity() ? null : originals, smallest);
    }

    /** At most a node's worth of children that cover the part. Where two halves have more, they become nodes. */
    private List<Child> gather(SplitNode part) {
        if (part.halves().isEmpty()) {
            smallest = Math.min(smallest, part.box[part.box.length - 1]);
            return List.of(new Child(part.box, KdNodes.link(part.from, part.size()), List.of()));
        }
        List<Child> left = gather(part.halves().getFirst());
        List<Child> right = gather(part.halves().getLast());
        if (left.size() + right.size() > BOXES) {
            left = left.size() > 2 ? List.of(node(left)) : left;
            right = right.size() > 2 ? List.of(node(right)) : right;
        }
        List<Child> both = new ArrayList<>(left);
        both.addAll(right);
        return both;
    }

    private Child node(List<Child> children) {
        double[] box = children.getFirst().box.clone();
        for (Child child : children) {
            for (int side = 0; side < 2 * places.dimensions(); side += 2) {
                box[side] = Math.min(box[side], child.box[side]);
                box[side + 1] = Math.max(box[side + 1], child.box[side + 1]);
            }
        }
        inner.add(new Child(box, KdNodes.link(inner.size(), -children.size()), children));
        return inner.getLast();
    }

    private static void write(Child node, KdNodes nodes) {
        for (int lane = 0; lane < BOXES; lane++) {
            Child child = node.children.get(lane < node.children.size() ? lane : 0);
            nodes.set(KdNodes.target(node.link), lane, child.box, child.link);
        }
    }
}
