package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorCodes}. */
record ScalarCodes(int steps) implements CodeKernel {
    @Override
    public long advance(
            MemorySegment codes,
            long offset,
            long panels,
            int[] query,
            int stage,
            float limit,
            float[] totals,
            int at) {
        int first = stage * STAGE_WORDS;
        float scale = -0x1p-15f * Float.intBitsToFloat(query[first + SCALE]);
        float tail = -2 * Float.intBitsToFloat(query[first + TAIL]);
        long alive = 0;
        for (; panels != 0; panels &= panels - 1) {
            int panel = Long.numberOfTrailingZeros(panels);
            for (int row = 0; row < PANEL_ROWS; row++) {
                long start = offset + (long) panel * CodeKernel.panelBytes(steps) + (long) row * Integer.BYTES;
                int terms = codes.get(Layouts.INT, start + (long) steps * STEP_BYTES);
                int out = at + panel * PANEL_ROWS + row;
                totals[out] = Fma.of(
                        Float.intBitsToFloat(terms << Short.SIZE) * scale,
                        (float) dot(codes, start, query, first),
                        totals[out]);
                alive |= Fma.of(Float.intBitsToFloat(terms), tail, totals[out]) <= limit ? 1L << panel : 0;
            }
        }
        return alive;
    }

    /** The dot product of a stage, in the upper half of an int. */
    private int dot(MemorySegment codes, long start, int[] query, int first) {
        int even = query[first + BIAS];
        int odd = 0;
        for (int step = 0; step < steps; step++) {
            int pair = codes.get(Layouts.INT, start + (long) step * STEP_BYTES);
            int whole = query[first + 2 * step];
            int high = query[first + 2 * step + 1];
            even += pair * whole + (pair >> Byte.SIZE) * high;
            odd += (pair >> Short.SIZE) * (whole >> Short.SIZE)
                    + (pair >> (Short.SIZE + Byte.SIZE)) * (high >> Short.SIZE);
        }
        return ((even + odd) << Short.SIZE) | (even & 0xFFFF);
    }
}
