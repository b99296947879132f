package dev.kith.tree;

import static dev.kith.kernel.ColumnKernel.BOXES;
import static dev.kith.kernel.ColumnKernel.POINTS;

import dev.kith.search.Recipe;
import dev.kith.search.Space;
import dev.kith.search.Workers;
import dev.kith.store.Memory;
import dev.kith.store.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Divides the rows, copies them into leaves, and gathers the binary division into wide nodes from the bottom up. */
final class KdBuilder {
    private static final int LEAVES_PER_CHUNK = 512;

    private final Rows places;
    private final Order order;
    private final Rows block;
    private Child[] leaves = new Child[0];
    private int nextLeaf;
    private int nodeCount;
    private double smallest = Double.POSITIVE_INFINITY;

    /** A leaf, or a node with children. The box is the low and the high of each axis in turn. */
    private record Child(double[] box, long link, List<Child> children) {}

    private KdBuilder(Rows places) {
        this.places = places;
        this.order = new Order(places.size());
        this.block = Leaves.allocate(places.element(), places.size(), places.dimensions());
    }

    static KdTree build(Rows rows, Recipe recipe) {
        Space space = Space.of(recipe.distance(), rows);
        return new KdBuilder(space.place(rows, recipe.workers())).build(rows, space, recipe.workers());
    }

    private KdTree build(Rows originals, Space space, Workers workers) {
        Part division = Part.divide(places.size(), POINTS, () -> new AxisSplitter(order, places, originals), workers);
        List<Part> parts = division.leaves();
        leaves = new Child[parts.size()];
        workers.silent().run("building", parts.size(), LEAVES_PER_CHUNK, () -> (from, to) -> fill(parts, from, to));
        int[] starts = new int[parts.size() + 1];
        Arrays.setAll(starts, leaf -> leaf < parts.size() ? parts.get(leaf).from : places.size());

        List<Child> top = gather(division);
        Child root = node(top);
        Nodes nodes = new Nodes(
                Nodes.allocate(nodeCount, places.element(), places.dimensions()),
                places.element(),
                places.dimensions(),
                root.link);
        write(root, nodes);
        Leaves stored = new Leaves(block, Memory.of(order.rows), Memory.of(starts));
        return new KdTree(space, nodes, stored, space.isIdentity() ? null : originals, smallest);
    }

    private void fill(List<Part> parts, int from, int to) {
        // Sizes are compared as bits. Taking 1 from them and dropping the sign turns 0 into the largest.
        long smallestBits = Long.MAX_VALUE;
        for (int leaf = from; leaf < to; leaf++) {
            Part part = parts.get(leaf);
            double[] box = new double[2 * places.dimensions()];
            for (int axis = 0; axis < places.dimensions(); axis++) {
                double low = Double.POSITIVE_INFINITY;
                double high = Double.NEGATIVE_INFINITY;
                for (int i = 0; i < part.size(); i++) {
                    double value = places.get(order.rows[part.from + i], axis);
                    block.element().set(block.data(), Leaves.offset(block, part.from, part.size(), i, axis), value);
                    low = Math.min(low, value);
                    high = Math.max(high, value);
                    smallestBits = Math.min(smallestBits, (Double.doubleToRawLongBits(value) - 1) & Long.MAX_VALUE);
                }
                box[2 * axis] = low;
                box[2 * axis + 1] = high;
            }
            leaves[leaf] = new Child(box, Nodes.link(part.from, part.size()), List.of());
        }
        if (smallestBits != Long.MAX_VALUE) {
            noteSmallest(Double.longBitsToDouble(smallestBits));
        }
    }

    private synchronized void noteSmallest(double size) {
        smallest = Math.min(smallest, size);
    }

    /** At most a node's worth of children that cover the part. Where two halves have more, they become nodes. */
    private List<Child> gather(Part part) {
        if (part.halves().isEmpty()) {
            return List.of(leaves[nextLeaf++]);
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
            for (int side = 0; side < box.length; side += 2) {
                box[side] = Math.min(box[side], child.box[side]);
                box[side + 1] = Math.max(box[side + 1], child.box[side + 1]);
            }
        }
        return new Child(box, Nodes.link(nodeCount++, -children.size()), children);
    }

    private static void write(Child node, Nodes nodes) {
        for (int lane = 0; lane < BOXES; lane++) {
            Child child = node.children.get(lane < node.children.size() ? lane : 0);
            nodes.set(Nodes.target(node.link), lane, child.box, child.link);
        }
        for (Child child : node.children) {
            if (!child.children.isEmpty()) {
                write(child, nodes);
            }
        }
    }
}
