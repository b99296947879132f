package dev.kith.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorCodes}. */
final class ScalarCodes implements CodeKernel {
    @Override
    public void dotsOfTile(
            MemorySegment codes, long offset, int panels, int blocks, int blockSteps, int[] words, short[] dots) {
        for (int query = 0; query < TILE; query++) {
            dots(codes, offset, panels, blocks, blockSteps, words, dots, query);
        }
    }

    @Override
    public void dotsOfFirst(
            MemorySegment codes, long offset, int panels, int blocks, int blockSteps, int[] words, short[] dots) {
        dots(codes, offset, panels, blocks, blockSteps, words, dots, 0);
    }

    private static void dots(
            MemorySegment codes,
            long offset,
            int panels,
            int blocks,
            int blockSteps,
            int[] words,
            short[] dots,
            int query) {
        for (int unit = 0; unit < panels * blocks; unit++) {
            int firstStep = unit % blocks * blockSteps;
            long start = offset + unit / blocks * CodeKernel.panelBytes(blocks * blockSteps);
            for (int row = 0; row < PANEL_ROWS; row++) {
                int even = 0;
                int odd = 0;
                for (int step = firstStep; step < firstStep + blockSteps; step++) {
                    int pair = codes.get(Layouts.INT, start + (long) step * STEP_BYTES + (long) row * Integer.BYTES);
                    int whole = words[step * TILE_WORDS + 2 * query];
                    int high = words[step * TILE_WORDS + 2 * query + 1];
                    even += pair * whole + (((short) pair + 128) >> Byte.SIZE) * high;
                    odd += (pair >> Short.SIZE) * (whole >> Short.SIZE)
                            + (((pair >> Short.SIZE) + 128) >> Byte.SIZE) * (high >> Short.SIZE);
                }
                dots[(unit * TILE + query) * BLOCK_SHORTS + 2 * row] = (short) even;
                dots[(unit * TILE + query) * BLOCK_SHORTS + 2 * row + 1] = (short) odd;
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
        int least = Integer.MAX_VALUE;
        for (int row = 0; row < panels * PANEL_ROWS; row++) {
            int panel = row / PANEL_ROWS;
            int lane = row % PANEL_ROWS;
            int dot = 0;
            for (int block = 0; block < blocks; block++) {
                int pair = ((panel * blocks + block) * TILE + query) * BLOCK_SHORTS + 2 * lane;
                dot += dots[pair] + dots[pair + 1];
            }
            long length = offset
                    + (panel + 1) * CodeKernel.panelBytes(blocks * blockSteps)
                    - 2 * STEP_BYTES
                    + (long) lane * Float.BYTES;
            float product = codes.get(Layouts.FLOAT, length + STEP_BYTES) * (2 * scale) * (float) dot;
            int bits = Math.max(0, Float.floatToRawIntBits(codes.get(Layouts.FLOAT, length) + square - product));
            squares[at + row] = Float.intBitsToFloat(bits);
            least = Math.min(least, bits);
        }
        return Float.intBitsToFloat(least);
    }
}
