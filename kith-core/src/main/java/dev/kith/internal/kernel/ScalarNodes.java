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
    public void score(MemorySegment nodes, NodeGroup group, float[] point, float base, float squareShare) {
        for (int member = 0; member < group.size; member++) {
            for (int lane = 0; lane < DenseKernel.STRIPES; lane++) {
                float first = 0;
                float second = 0;
                float third = 0;
                float fourth = 0;
                for (int at = 0; at < dimensions; at += GROUP) {
                    int code = nodes.get(Layouts.INT, group.offsets[member] + NodeLayout.OWN_CODE + at + lane * 4L);
                    first = Math.fma((float) (code << 24), point[at + lane], first);
                    second = Math.fma((float) (code << 16), point[at + lane + 16], second);
                    third = Math.fma((float) (code << 8), point[at + lane + 32], third);
                    fourth = Math.fma((float) code, point[at + lane + 48], fourth);
                }
                group.stripes[member * DenseKernel.STRIPES + lane] = (first + second) + (third + fourth);
            }
            long header = nodes.get(Layouts.LONG, group.offsets[member] + NodeLayout.SCALE);
            group.keys[member] = group.key(member, header, base, squareShare);
        }
    }

    @Override
    public void estimate(MemorySegment nodes, NodeGroup group, int block, byte[] tables, float step) {
        for (int place = 0; place < group.size * BLOCK_EDGES; place++) {
            long start = group.offsets[place / BLOCK_EDGES] + block;
            int edge = place % BLOCK_EDGES;
            int sum = -NodeKernel.middle(dimensions) * dimensions / 4;
            for (int at = 0; at < dimensions / 4 * ENTRIES; at += 2 * ENTRIES) {
                int signs = nodes.get(Layouts.BYTE, start + SIGNS + NodeLayout.byteOf(edge) + at);
                sum += tables[at + (signs & 15)] + tables[at + ENTRIES + (signs >> 4 & 15)];
            }
            int factors = nodes.get(Layouts.INT, start + FACTORS + edge * 4L);
            group.targets[place] = nodes.get(Layouts.INT, start + NodeLayout.TARGETS + edge * 4L);
            group.estimates[place] = Math.fma(
                    Float.intBitsToFloat(factors << Short.SIZE),
                    sum * -step,
                    Float.intBitsToFloat(factors) + group.keys[place / BLOCK_EDGES]);
        }
    }
}
