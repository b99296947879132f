package dev.kith.internal.tree;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A range of positions in the binary division of the rows that both trees start from.
 *
 * <p>Equal rows always go to the same side, and every split keeps the order of the rows. So a leaf that is larger than
 * the leaf size is a <em>run</em>: copies of one row, lowest first. A search takes the first k of a run and skips the
 * rest, which is why masses of duplicates cost nothing.
 */
final class SplitNode {
    /** Deeper than this, the data is defeating the splits, and halving by position bounds the depth. */
    private static final int DEEPEST_SPLIT = 100;

    private static final double MIN_COPIES_AMONG_PARALLEL_ROWS = 3;
    private static final int PARTS_PER_THREAD = 8;
    private static final double[] NO_BOX = {};

    final int from;
    final int to;

    /** For a leaf of a KD-tree, what {@link LeafWriter} found. */
    double[] box = NO_BOX;

    private final int depth;
    private List<SplitNode> halves = List.of();

    /** Splits ranges of the order. Each thread has its own. */
    interface Splitter {
        /** Moves the rows of one side to the front, and returns where the others start: {@code to} for a run. */
        int split(int from, int to);
    }

    SplitNode(int from, int to) {
        this(from, to, 0);
    }

    private SplitNode(int from, int to, int depth) {
        this.from = from;
        this.to = to;
        this.depth = depth;
    }

    /** Copies end in one run and cost nothing, except where different rows share a place and split such a mass up. */
    static double minCopies(Distance distance) {
        return distance instanceof Distance.Cosine ? MIN_COPIES_AMONG_PARALLEL_ROWS : Double.POSITIVE_INFINITY;
    }

    static SplitNode join(SplitNode left, SplitNode right) {
        SplitNode both = new SplitNode(left.from, right.to);
        both.halves = List.of(left, right);
        return both;
    }

    /** Divides all rows: level by level until every thread has some parts, and then each part to the end. */
    static SplitNode divide(int size, int leafSize, Supplier<Splitter> splitters, Workers workers) {
        SplitNode root = new SplitNode(0, size);
        List<SplitNode> level = List.of(root);
        while (!level.isEmpty() && level.size() < PARTS_PER_THREAD * workers.threads()) {
            forEach(level, splitters, workers.silent(), (part, splitter) -> part.split(splitter, leafSize));
            level = level.stream().flatMap(part -> part.halves.stream()).toList();
        }
        forEach(level, splitters, workers, (part, splitter) -> part.divide(splitter, leafSize, _ -> {}));
        return root;
    }

    int size() {
        return to - from;
    }

    /** The two halves, or none for a leaf. */
    List<SplitNode> halves() {
        return halves;
    }

    /** The leaves from left to right. */
    List<SplitNode> leaves() {
        List<SplitNode> leaves = new ArrayList<>();
        addLeaves(leaves);
        return leaves;
    }

    private void addLeaves(List<SplitNode> leaves) {
        if (halves.isEmpty()) {
            leaves.add(this);
        }
        halves.forEach(half -> half.addLeaves(leaves));
    }

    /** Splits this part down to its leaves, and hands each over while its rows are in the cache. */
    void divide(Splitter splitter, int leafSize, Consumer<SplitNode> leaves) {
        if (split(splitter, leafSize)) {
            halves.getFirst().divide(splitter, leafSize, leaves);
            halves.getLast().divide(splitter, leafSize, leaves);
        } else {
            leaves.accept(this);
        }
    }

    private boolean split(Splitter splitter, int leafSize) {
        int middle = size() <= leafSize ? to : depth < DEEPEST_SPLIT ? splitter.split(from, to) : (from + to) >>> 1;
        if (middle < to) {
            halves = List.of(new SplitNode(from, middle, depth + 1), new SplitNode(middle, to, depth + 1));
        }
        return middle < to;
    }

    private static void forEach(
            List<SplitNode> parts,
            Supplier<Splitter> splitters,
            Workers workers,
            BiConsumer<SplitNode, Splitter> action) {
        workers.run("building", parts.size(), 1, () -> {
            Splitter splitter = splitters.get();
            return (index, _) -> action.accept(parts.get(index), splitter);
        });
    }
}
