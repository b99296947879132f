package dev.kith.internal.tree;

import static dev.kith.internal.kernel.ColumnKernel.BOXES;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Divides the rows, copies them into leaves, and gathers the binary division into wide nodes from the bottom up. */
final class KdBuilder {
    private static final int NODES_PER_CHUNK = 128;

    private final Rows places;
    private final RowPermutation order;
    private final Rows block;

    /** A leaf, or a node with children. The box is as {@link LeafWriter} makes it. */
    private static final class Child {
        final double[] box;
        final List<Child> children;

        /** A node gets its link when all nodes are numbered. */
        long link;

        Child(double[] box, List<Child> children, long link) {
            this.box = box;
            this.children = children;
            this.link = link;
        }
    }

    /** What a bucket became: at most a node's worth of children, the nodes below them, and its leaves. */
    private record Subtree(List<Child> top, List<Child> inner, int[] starts) {}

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
        Map<SplitNode, Subtree> subtrees = new ConcurrentHashMap<>();
        context.workers().run("building", buckets.size(), 1, () -> {
            SubtreeBuilder builder = new SubtreeBuilder(order, places, originals, blocks);
            return (number, _) -> {
                SplitNode bucket = buckets.get(number);
                builder.build(bucket);
                List<Child> inner = new ArrayList<>();
                int[] starts =
                        bucket.leaves().stream().mapToInt(leaf -> leaf.from).toArray();
                subtrees.put(bucket, new Subtree(gather(bucket, Map.of(), inner), inner, starts));
            };
        });
        int[] starts = IntStream.concat(
                        buckets.stream()
                                .flatMapToInt(
                                        bucket -> IntStream.of(Objects.requireNonNull(subtrees.get(bucket)).starts)),
                        IntStream.of(places.size()))
                .toArray();
        List<Child> inner = new ArrayList<>();
        Child root = node(gather(division, subtrees, inner), inner);
        for (int number = 0; number < inner.size(); number++) {
            inner.get(number).link =
                    KdNodes.link(number, -inner.get(number).children.size());
        }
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
        return new KdTree(space, nodes, stored, space.isIdentity() ? null : originals, root.box[root.box.length - 1]);
    }

    /** At most a node's worth of children that cover the part. Where two halves have more, they become inner nodes. */
    private static List<Child> gather(SplitNode part, Map<SplitNode, Subtree> done, List<Child> inner) {
        Subtree subtree = done.get(part);
        if (subtree != null) {
            inner.addAll(subtree.inner);
            return subtree.top;
        }
        if (part.halves().isEmpty()) {
            return List.of(new Child(part.box, List.of(), KdNodes.link(part.from, part.size())));
        }
        List<Child> left = gather(part.halves().getFirst(), done, inner);
        List<Child> right = gather(part.halves().getLast(), done, inner);
        if (left.size() + right.size() > BOXES) {
            left = left.size() > 2 ? List.of(node(left, inner)) : left;
            right = right.size() > 2 ? List.of(node(right, inner)) : right;
        }
        List<Child> both = new ArrayList<>(left);
        both.addAll(right);
        return both;
    }

    private static Child node(List<Child> children, List<Child> inner) {
        double[] box = children.getFirst().box.clone();
        for (Child child : children) {
            for (int side = 0; side < box.length; side++) {
                box[side] = side % 2 == 0 ? Math.min(box[side], child.box[side]) : Math.max(box[side], child.box[side]);
            }
        }
        inner.add(new Child(box, children, 0));
        return inner.getLast();
    }

    private static void write(Child node, KdNodes nodes) {
        for (int lane = 0; lane < BOXES; lane++) {
            Child child = node.children.get(lane < node.children.size() ? lane : 0);
            nodes.set(KdNodes.target(node.link), lane, child.box, child.link);
        }
    }
}
