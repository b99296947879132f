package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.NodeLayout.BLOCK_EDGES;
import static dev.kith.internal.kernel.NodeLayout.FACTORS;
import static dev.kith.internal.kernel.NodeLayout.GROUP;
import static dev.kith.internal.kernel.NodeLayout.SIGNS;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorNodes}. */
record ScalarNodes(int dimensions) implements NodeKernel {
    @Override
    public void fillTables(float[] point, float factor, byte[] tables) {
        int raise = (2 * NodeKernel.middle(dimensions) + 1) << (FRACTION - 1);
        for (int i = 0; i < dimensions; i += 4) {
            for (int entry = 0; entry < ENTRIES; entry++) {
                int sum = raise;
                for (int bit = 0; bit < 4; bit++) {
                    sum += (2 * (entry >> bit & 1) - 1) * (short) (point[i + bit] * factor);
                }
                tables[i / 4 * ENTRIES + entry] = (byte) (sum >> FRACTION);
            }
        }
    }

    @Override
    public float dot(MemorySegment nodes, long offset, float[] point, float[] stripes) {
        for (int lane = 0; lane < DenseKernel.STRIPES; lane++) {
            float first = 0;
            float second = 0;
            float third = 0;
            float fourth = 0;
            for (int at = 0; at < dimensions; at += GROUP) {
                int code = nodes.get(Layouts.INT, offset + at + lane * 4L);
                first = Math.fma((float) (code << 24), point[at + lane], first);
                second = Math.fma((float) (code << 16), point[at + lane + 16], second);
                third = Math.fma((float) (code << 8), point[at + lane + 32], third);
                fourth = Math.fma((float) code, point[at + lane + 48], fourth);
            }
            stripes[lane] = (first + second) + (third + fourth);
        }
        return DenseKernel.sum(stripes, 0);
    }

    @Override
    public int estimate(
            MemorySegment nodes,
            long block,
            byte[] tables,
            float step,
            float key,
            float limit,
            int[] sums,
            float[] estimates) {
        int below = 0;
        for (int edge = 0; edge < BLOCK_EDGES; edge++) {
            int sum = -NodeKernel.middle(dimensions) * dimensions / 4;
            long first = block + SIGNS + NodeLayout.byteOf(edge);
            for (int at = 0; at < dimensions / 4 * ENTRIES; at += 2 * ENTRIES) {
                int signs = nodes.get(Layouts.BYTE, first + at);
                sum += tables[at + (signs & 15)] + tables[at + ENTRIES + (signs >> 4 & 15)];
            }
            int factors = nodes.get(Layouts.INT, block + FACTORS + edge * 4L);
            estimates[edge] =
                    (Float.intBitsToFloat(factors) + key) - Float.intBitsToFloat(factors << Short.SIZE) * step * sum;
            below |= estimates[edge] < limit ? 1 << edge : 0;
        }
        return below;
    }

    @Override
    public int argMin(float[] estimates) {
        int least = Integer.MAX_VALUE;
        for (int edge = 0; edge < BLOCK_EDGES; edge++) {
            int bits = Float.floatToRawIntBits(estimates[edge]);
            least = Math.min(least, ((bits ^ (bits >> 31 >>> 1)) & -BLOCK_EDGES) | edge);
        }
        return least & (BLOCK_EDGES - 1);
    }

    @Override
    public int min(int[] keys, int count) {
        int least = Integer.MAX_VALUE;
        for (int at = 0; at < count; at++) {
            least = Math.min(least, keys[at]);
        }
        return least;
    }
}
