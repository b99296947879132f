package dev.kith.tree;

import dev.kith.search.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A range of positions in the binary division of the rows that both trees start from.
 *
 * <p>Equal rows always go to the same side, and every split keeps the order of the rows. So a leaf that is larger than
 * the leaf size is a <em>run</em>: copies of one row, lowest first. A search takes the first k of a run and skips the
 * rest, which is why masses of duplicates cost nothing.
 */
final class Part {
    /** Deeper than this, the data is defeating the splits, and halving by position bounds the depth. */
    private static final int DEEPEST_SPLIT = 100;

    private static final int PARTS_PER_THREAD = 8;
    private static final double[] NO_BOX = {};

    final int from;
    final int to;

    /** For a leaf of a KD-tree, what {@link LeafWriter} found. */
    double[] box = NO_BOX;

    private final int depth;
    private List<Part> halves = List.of();

    /** Splits ranges of the order. Each thread has its own. */
    interface Splitter {
        /** Moves the rows of one side to the front, and returns where the others start: {@code to} for a run. */
        int split(int from, int to);

        /** Hears of a leaf while its rows are in the cache. */
        default void finish(Part leaf) {}
    }

    private Part(int from, int to, int depth) {
        this.from = from;
        this.to = to;
        this.depth = depth;
    }

    static Part divide(int size, int leafSize, Supplier<Splitter> splitters, Workers workers) {
        Part root = new Part(0, size, 0);
        List<Part> level = List.of(root);
        while (!level.isEmpty() && level.size() < PARTS_PER_THREAD * workers.threads()) {
            splitEach(level, leafSize, false, splitters, workers.silent());
            level = level.stream().flatMap(part -> part.halves.stream()).toList();
        }
        splitEach(level, leafSize, true, splitters, workers);
        return root;
    }

    int size() {
        return to - from;
    }

    /** The two halves, or none for a leaf. */
    List<Part> halves() {
        return halves;
    }

    /** The leaves from left to right. */
    List<Part> leaves() {
        List<Part> leaves = new ArrayList<>();
        addLeaves(leaves);
        return leaves;
    }

    private void addLeaves(List<Part> leaves) {
        if (halves.isEmpty()) {
            leaves.add(this);
        }
        halves.forEach(half -> half.addLeaves(leaves));
    }

    private static void splitEach(
            List<Part> parts, int leafSize, boolean toLeaves, Supplier<Splitter> splitters, Workers workers) {
        workers.run("building", parts.size(), 1, () -> {
            Splitter splitter = splitters.get();
            return (index, _) -> parts.get(index).split(splitter, leafSize, toLeaves);
        });
    }

    private void split(Splitter splitter, int leafSize, boolean toLeaves) {
        int middle = size() <= leafSize ? to : depth < DEEPEST_SPLIT ? splitter.split(from, to) : (from + to) >>> 1;
        if (middle == to) {
            splitter.finish(this);
            return;
        }
        Part left = new Part(from, middle, depth + 1);
        Part right = new Part(middle, to, depth + 1);
        halves = List.of(left, right);
        if (toLeaves) {
            left.split(splitter, leafSize, true);
            right.split(splitter, leafSize, true);
        }
    }
}
