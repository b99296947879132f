package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.NodeLayout.BLOCK_EDGES;

/** The scalar twin of {@link VectorFrontier}. */
final class ScalarFrontier implements FrontierKernel {
    @Override
    public long below(float[] estimates, int from, float limit) {
        long below = 0;
        for (int edge = 0; edge < Long.SIZE; edge++) {
            below |= estimates[from + edge] < limit ? 1L << edge : 0;
        }
        return below;
    }

    @Override
    public int argMin(float[] estimates, int from) {
        int least = Integer.MAX_VALUE;
        for (int edge = 0; edge < BLOCK_EDGES; edge++) {
            int bits = Float.floatToRawIntBits(estimates[from + edge]);
            least = Math.min(least, ((bits ^ (bits >> 31 >>> 1)) & -BLOCK_EDGES) | edge);
        }
        return from + (least & (BLOCK_EDGES - 1));
    }

    @Override
    public void stripeMinima(int[] tags, int count, int[] minima) {
        System.arraycopy(tags, 0, minima, 0, STRIPES);
        for (int at = STRIPES; at < count; at++) {
            minima[at % STRIPES] = Math.min(minima[at % STRIPES], tags[at]);
        }
    }

    @Override
    public int leastAbove(int[] minima, int floor) {
        int least = Integer.MAX_VALUE;
        for (int tag : minima) {
            least = tag > floor ? Math.min(least, tag) : least;
        }
        return least;
    }
}
