package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/**
 * Squared distances from a coded query to coded rows, a <em>stage</em> of 32 coordinates at a time, so that rows can be
 * given up early. The codes are multiplied in 16-bit lanes, which hold twice as many numbers as float lanes do.
 *
 * <p>A <em>step</em> takes four coordinates. A row has an int for it, with a byte for each, the first three raised by
 * 128. A query with the coordinates A, B, C and D has two <em>words</em>, which hold the shorts (A, C - 256 B) and (B -
 * 256 A, D - 256 C). Multiplying the first by the row's shorts as they are, and the second by the same shifted down a
 * byte, gives all four products modulo 2^16, so no byte is ever unpacked. Sums may wrap on the way: only a stage's
 * total must fit a short, which the quantizer ensures.
 *
 * <p>A <em>panel</em> holds one stage of 32 rows: their ints for each step, and then one more int for each row.
 * Its low half is the upper half of the stage's scale, as a float. As a float itself, it is no less than the row's
 * <em>tail</em>, the length of its later stages.
 */
public interface CodeKernel {
    int PANEL_ROWS = 32;
    int STEP_BYTES = PANEL_ROWS * Integer.BYTES;
    int STEP_COORDINATES = 4;
    int STAGE_STEPS = 8;
    int STAGE_COORDINATES = STAGE_STEPS * STEP_COORDINATES;

    // A query has this many ints for each stage: the words, what cancels the rows' 128s, and the bits of two floats.
    int BIAS = 2 * STAGE_STEPS;
    int SCALE = BIAS + 1;
    int TAIL = SCALE + 1;
    int STAGE_WORDS = TAIL + 1;

    /** The kernel for stages of this many steps. Only a last stage has fewer than {@link #STAGE_STEPS}. */
    static CodeKernel of(int steps, MemorySegment codes) {
        return Simd.ENABLED
                ? Specializer.copy(VectorCodes.class, CodeKernel.class, steps, codes.isMapped())
                : new ScalarCodes(steps);
    }

    static int panelBytes(int steps) {
        return (steps + 1) * STEP_BYTES;
    }

    /**
     * Takes twice one stage's dot products from the totals. By the Cauchy-Schwarz inequality, the later stages can take
     * no more than twice the product of the tails.
     *
     * @param panels the mask of the panels to work on, counted from {@code offset} and from {@code at}
     * @return those of them with a row whose squared distance may yet be within the limit
     */
    long advance(
            MemorySegment codes, long offset, long panels, int[] query, int stage, float limit, float[] totals, int at);
}
