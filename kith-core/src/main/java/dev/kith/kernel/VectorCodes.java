package dev.kith.kernel;

import static dev.kith.kernel.Species.FLOATS;
import static dev.kith.kernel.Species.INTS;
import static dev.kith.kernel.Species.ORDER;
import static dev.kith.kernel.Species.SHORTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MIN;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** Two vectors of rows by four queries: eight accumulators, which leaves room in the 16 registers of AVX2. */
final class VectorCodes implements CodeKernel {
    private static final int LANES = SHORTS.length();
    private static final int VECTOR_BYTES = SHORTS.vectorByteSize();
    private static final int PANEL_SHIFT = Integer.numberOfTrailingZeros(PANEL_ROWS);

    /** Added before the shift that finds a high byte, since the low byte is signed. */
    private static final short HALF_BYTE = 128;

    @Override
    public void dotsOfTile(
            MemorySegment codes, long offset, int panels, int blocks, int blockSteps, int[] words, short[] dots) {
        for (int panel = 0; panel < panels; panel++) {
            for (int block = 0; block < blocks; block++) {
                long start = offset
                        + panel * CodeKernel.panelBytes(blocks * blockSteps)
                        + (long) block * blockSteps * STEP_BYTES;
                int out = (panel * blocks + block) * TILE * BLOCK_SHORTS;
                for (int lane = 0; lane < BLOCK_SHORTS; lane += 2 * LANES) {
                    tile(
                            codes,
                            start + 2L * lane,
                            blockSteps,
                            words,
                            block * blockSteps * TILE_WORDS,
                            dots,
                            out + lane);
                }
            }
        }
    }

    private static void tile(
            MemorySegment codes, long offset, int steps, int[] words, int firstWord, short[] dots, int out) {
        ShortVector left0 = ShortVector.zero(SHORTS);
        ShortVector left1 = left0;
        ShortVector left2 = left0;
        ShortVector left3 = left0;
        ShortVector right0 = left0;
        ShortVector right1 = left0;
        ShortVector right2 = left0;
        ShortVector right3 = left0;
        for (int step = 0; step < steps; step++) {
            long at = offset + (long) step * STEP_BYTES;
            int word = firstWord + step * TILE_WORDS;
            ShortVector left = ShortVector.fromMemorySegment(SHORTS, codes, at, ORDER);
            ShortVector right = ShortVector.fromMemorySegment(SHORTS, codes, at + VECTOR_BYTES, ORDER);
            ShortVector leftHigh = left.add(HALF_BYTE).lanewise(ASHR, Byte.SIZE);
            ShortVector rightHigh = right.add(HALF_BYTE).lanewise(ASHR, Byte.SIZE);

            ShortVector whole = IntVector.broadcast(INTS, words[word]).reinterpretAsShorts();
            ShortVector high = IntVector.broadcast(INTS, words[word + 1]).reinterpretAsShorts();
            left0 = left0.add(left.mul(whole).add(leftHigh.mul(high)));
            right0 = right0.add(right.mul(whole).add(rightHigh.mul(high)));

            whole = IntVector.broadcast(INTS, words[word + 2]).reinterpretAsShorts();
            high = IntVector.broadcast(INTS, words[word + 3]).reinterpretAsShorts();
            left1 = left1.add(left.mul(whole).add(leftHigh.mul(high)));
            right1 = right1.add(right.mul(whole).add(rightHigh.mul(high)));

            whole = IntVector.broadcast(INTS, words[word + 4]).reinterpretAsShorts();
            high = IntVector.broadcast(INTS, words[word + 5]).reinterpretAsShorts();
            left2 = left2.add(left.mul(whole).add(leftHigh.mul(high)));
            right2 = right2.add(right.mul(whole).add(rightHigh.mul(high)));

            whole = IntVector.broadcast(INTS, words[word + 6]).reinterpretAsShorts();
            high = IntVector.broadcast(INTS, words[word + 7]).reinterpretAsShorts();
            left3 = left3.add(left.mul(whole).add(leftHigh.mul(high)));
            right3 = right3.add(right.mul(whole).add(rightHigh.mul(high)));
        }
        left0.intoArray(dots, out);
        right0.intoArray(dots, out + LANES);
        left1.intoArray(dots, out + BLOCK_SHORTS);
        right1.intoArray(dots, out + BLOCK_SHORTS + LANES);
        left2.intoArray(dots, out + 2 * BLOCK_SHORTS);
        right2.intoArray(dots, out + 2 * BLOCK_SHORTS + LANES);
        left3.intoArray(dots, out + 3 * BLOCK_SHORTS);
        right3.intoArray(dots, out + 3 * BLOCK_SHORTS + LANES);
    }

    @Override
    public void dotsOfFirst(
            MemorySegment codes, long offset, int panels, int blocks, int blockSteps, int[] words, short[] dots) {
        for (int panel = 0; panel < panels; panel++) {
            for (int block = 0; block < blocks; block++) {
                long start = offset
                        + panel * CodeKernel.panelBytes(blocks * blockSteps)
                        + (long) block * blockSteps * STEP_BYTES;
                int out = (panel * blocks + block) * TILE * BLOCK_SHORTS;
                for (int lane = 0; lane < BLOCK_SHORTS; lane += 2 * LANES) {
                    ShortVector leftTotal = ShortVector.zero(SHORTS);
                    ShortVector rightTotal = leftTotal;
                    for (int step = 0; step < blockSteps; step++) {
                        long at = start + 2L * lane + (long) step * STEP_BYTES;
                        int word = (block * blockSteps + step) * TILE_WORDS;
                        ShortVector left = ShortVector.fromMemorySegment(SHORTS, codes, at, ORDER);
                        ShortVector right = ShortVector.fromMemorySegment(SHORTS, codes, at + VECTOR_BYTES, ORDER);
                        ShortVector whole =
                                IntVector.broadcast(INTS, words[word]).reinterpretAsShorts();
                        ShortVector high =
                                IntVector.broadcast(INTS, words[word + 1]).reinterpretAsShorts();
                        leftTotal = leftTotal.add(left.mul(whole)
                                .add(left.add(HALF_BYTE)
                                        .lanewise(ASHR, Byte.SIZE)
                                        .mul(high)));
                        rightTotal = rightTotal.add(right.mul(whole)
                                .add(right.add(HALF_BYTE)
                                        .lanewise(ASHR, Byte.SIZE)
                                        .mul(high)));
                    }
                    leftTotal.intoArray(dots, out + lane);
                    rightTotal.intoArray(dots, out + lane + LANES);
                }
            }
        }
    }

    @Override
    public float squares(
            MemorySegment codes,
            long offset,
            int panels,
            int blocks,
            int blockSteps,
            short[] dots,
            int query,
            float square,
            float scale,
            float[] squares,
            int at) {
        long panelBytes = CodeKernel.panelBytes(blocks * blockSteps);
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int row = 0; row < panels * PANEL_ROWS; row += INTS.length()) {
            int panel = row >> PANEL_SHIFT;
            int lane = row & (PANEL_ROWS - 1);
            int first = (panel * blocks * TILE + query) * BLOCK_SHORTS + 2 * lane;
            IntVector dot = IntVector.zero(INTS);
            int block = 0;
            do {
                IntVector pairs = ShortVector.fromArray(SHORTS, dots, first + block * TILE * BLOCK_SHORTS)
                        .reinterpretAsInts();
                dot = dot.add(pairs.lanewise(ASHR, Short.SIZE)
                        .add(pairs.lanewise(LSHL, Short.SIZE).lanewise(ASHR, Short.SIZE)));
            } while (++block != blocks);
            long lengths = offset + (panel + 1) * panelBytes - 2 * STEP_BYTES + (long) lane * Float.BYTES;
            FloatVector product = FloatVector.fromMemorySegment(FLOATS, codes, lengths + STEP_BYTES, ORDER)
                    .mul(2 * scale)
                    .mul(dot.convert(I2F, 0));
            IntVector bits = FloatVector.fromMemorySegment(FLOATS, codes, lengths, ORDER)
                    .add(square)
                    .sub(product)
                    .reinterpretAsInts()
                    .max(0);
            bits.reinterpretAsFloats().intoArray(squares, at + row);
            least = least.min(bits);
        }
        return Float.intBitsToFloat(least.reduceLanes(MIN));
    }
}
