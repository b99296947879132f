package dev.kith.internal.graph;

import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.EdgeKernel;
import dev.kith.internal.store.Prefetcher;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Ranks a node's candidate edges by the robust pruning of DiskANN (Subramanya et al., 2019). An edge is occluded if one
 * already chosen leads much closer to its target. The test is relaxed in rounds until the node is full, since a step
 * of a search costs the same for any number of edges. Not thread-safe.
 */
final class EdgeSelector {
    /** For each round, by what factor a chosen edge must shorten the squared distance to occlude a candidate. */
    private static final float[] ALPHAS = {1, 1.15f, 1.3f, 1.5f, 1.9f, 0};

    private static final int INDEX_MASK = (1 << 11) - 1;
    private static final int TAKEN = -1;

    private final EdgeKernel kernel = EdgeKernel.INSTANCE;
    private final NodePoints points;
    private final BitSet transparent;
    private final Prefetcher prefetcher = new Prefetcher();
    private final float[] origin;
    private final float[] residual;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final int[] nearestFirst;
    private final int[] products = new int[EdgeKernel.DOTS];

    // By occluder. The last is repeated, so that they can be taken a few at a time.
    private final int[][] occluderDirections;
    private final float[] occluderLengths;

    // By candidate. Residuals are kept as a length and a direction, which is as precise in tight clusters as anywhere.
    private final int[][] directions;
    private final float[] lengths;

    /** The bits of the least squared distance from the chosen edges that it has been compared with, and their number. */
    private final int[] closest;

    private final int[] compared;

    /**
     * @param transparent the nodes that occlude nothing. Calibration holds them out, and would otherwise find a hole in the
     *     graph around each of its queries.
     */
    EdgeSelector(NodePoints points, int maxCandidates, BitSet transparent) {
        this.transparent = transparent;
        this.points = points;
        origin = new float[points.dimensions()];
        residual = new float[points.dimensions()];
        nearestFirst = new int[maxCandidates];
        occluderDirections = new int[maxCandidates + EdgeKernel.DOTS][];
        occluderLengths = new float[occluderDirections.length];
        directions = new int[maxCandidates][points.dimensions() / 2];
        lengths = new float[maxCandidates];
        closest = new int[maxCandidates];
        compared = new int[maxCandidates];
    }

    /** Writes the best of some distinct candidates, the most useful first, and returns their number. */
    int select(int node, int[] candidates, int count, int[] targets) {
        measure(node, candidates, count);
        int edges = 0;
        int occluders = 0;
        for (float alpha : ALPHAS) {
            for (int rank = 0; rank < count && edges < targets.length; rank++) {
                int candidate = nearestFirst[rank] & INDEX_MASK;
                if (compared[candidate] != TAKEN && (alpha == 0 || !isOccluded(candidate, occluders, alpha))) {
                    compared[candidate] = TAKEN;
                    if (!transparent.get(candidates[candidate])) {
                        for (int i = 0; i < EdgeKernel.DOTS; i++) {
                            occluderDirections[occluders + i] = directions[candidate];
                            occluderLengths[occluders + i] = lengths[candidate];
                        }
                        occluders++;
                    }
                    targets[edges++] = candidates[candidate];
                }
            }
        }
        return edges;
    }

    private void measure(int node, int[] candidates, int count) {
        prefetcher.fetch(points.data(), points.bytes(), candidates, count);
        points.read(node, origin);
        for (int i = 0; i < count; i++) {
            float square = points.subtract(candidates[i], origin, residual, stripes);
            lengths[i] = (float) Math.sqrt(square);
            kernel.round(residual, square < Float.MIN_NORMAL ? 0 : EdgeKernel.UNIT / lengths[i], directions[i]);
            nearestFirst[i] = (Float.floatToRawIntBits(square) & ~INDEX_MASK) | i;
            closest[i] = Integer.MAX_VALUE;
            compared[i] = 0;
        }
        Arrays.sort(nearestFirst, 0, count);
    }

    /** Compares no further than it must, and resumes there in the next round. */
    private boolean isOccluded(int candidate, int occluders, float alpha) {
        float length = lengths[candidate];
        // Floats that are not negative sort as their bits do, and the minimum of ints needs no branch.
        int limit = Float.floatToRawIntBits(length * length / alpha);
        float factor = length * (2f / (EdgeKernel.UNIT * EdgeKernel.UNIT));
        int least = closest[candidate];
        int next = compared[candidate];
        for (; least >= limit && next < occluders; next += EdgeKernel.DOTS) {
            kernel.dots(directions[candidate], occluderDirections, next, products);
            for (int i = 0; i < EdgeKernel.DOTS; i++) {
                float other = occluderLengths[next + i];
                least = Math.min(
                        least, Float.floatToRawIntBits(length * length + other * (other - factor * products[i])));
            }
        }
        closest[candidate] = least;
        compared[candidate] = Math.min(next, occluders);
        return least < limit;
    }
}
