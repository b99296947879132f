package dev.kith.internal.graph;

import dev.kith.internal.kernel.FrontierKernel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.NodeLayout;

/** The key beyond which a {@link BestFirstSearch} expands no node, as its {@link StopRule} sets it. Not thread-safe. */
final class SearchLimit {
    /** Above every estimate, and below that of an empty slot. */
    private static final float NONE = 1e38f;

    /** A limit is guessed from a block of edges where it would keep at least this many more out of the frontier. */
    private static final int SPARE_EDGES = 3;

    private static final int BISECTIONS = 6;
    private static final float DEVIATIONS = 2;

    private final QuantizedGraph graph;

    private final boolean isDot;
    private float slack;
    private float shift;
    private float value;
    private float margin;
    private float noise;

    SearchLimit(QuantizedGraph graph) {
        this.graph = graph;

        isDot = graph.space().isDot();
    }

    /** @param shift what must be added to a key to give a squared distance */
    void reset(float slack, float shift) {
        this.slack = slack;
        this.shift = shift;
        value = NONE;
        margin = 0;
        noise = 0;
    }

    float value() {
        return value;
    }

    /** How far it lies beyond the key of the rule's rank. */
    float margin() {
        return margin;
    }

    /** By about how much rounding can put the key of the rule's rank off, so that ties are not lost to it. */
    float noise() {
        return noise;
    }

    /** Sets it from the key of the rule's rank, whose node starts at an offset. */
    void set(float key, long offset) {
        float span = span(key, offset);
        float codeNoise = codeNoise(offset);
        margin = slack * span + codeNoise;
        // The error of a key is the code's error along one direction, times twice the distance.
        noise = 2
                * DEVIATIONS
                * (float) Math.sqrt(span * codeNoise / graph.space().dimensions());
        value = key + margin;
    }

    /** Lowers it to what an estimate of that key suggests. The offset is that of any node nearby. */
    void guess(float estimate, long offset) {
        if (estimate < value) {
            value = Math.min(value, estimate + Math.max(0, slack) * span(estimate, offset) + codeNoise(offset));
        }
    }

    /** Guesses it from the first block of estimates, which belongs to the node at an offset. */
    void guess(float[] estimates, int rank, long offset) {
        if (within(estimates, value) <= rank + SPARE_EDGES) {
            return;
        }
        float low = estimates[FrontierKernel.INSTANCE.argMin(estimates, 0)];
        float high = Math.min(value, low + 2 * span(low, offset));
        float enough = NONE;
        for (int i = 0; i < BISECTIONS; i++) {
            float middle = (low + high) / 2;
            boolean isEnough = within(estimates, middle) >= rank;
            enough = isEnough ? middle : enough;
            high = isEnough ? middle : high;
            low = isEnough ? low : middle;
        }
        guess(enough, offset);
    }

    private int within(float[] estimates, float limit) {
        return Integer.bitCount((int) FrontierKernel.INSTANCE.below(estimates, 0, limit));
    }

    /** The squared distance that a margin is a share of, at the key of a node. */
    private float span(float key, long offset) {
        if (isDot) {
            // The squared distance between the two directions, in units of the key.
            float length = (float) Math.sqrt(graph.nodes().get(Layouts.FLOAT, offset + NodeLayout.SQUARE));
            return Math.max(0, 2 * Math.min(length, graph.extent().radius()) + key);
        }
        // Seen from afar, all nodes lie within a small share of the distance, so the radius takes its place.
        float square = Math.max(0, key + shift);
        return Math.min(square, (float) Math.sqrt(square) * graph.extent().radius());
    }

    /** The squared distance by which its own code misses a node. Nodes that are nearer than this are in no known order. */
    private float codeNoise(long offset) {
        float unit = graph.nodes().get(Layouts.FLOAT, offset + NodeLayout.SCALE) * 0x1p24f;
        return isDot ? 0 : unit * unit * graph.space().dimensions() / 12;
    }
}
