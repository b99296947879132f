package dev.kith.quantize;

import dev.kith.kernel.CodeKernel;
import dev.kith.kernel.RoundingKernel;

/**
 * How points of some dimension are cut into the steps and blocks of {@link CodeKernel}. Shorter blocks allow larger
 * codes, and so smaller errors. Step s lies in block s mod {@code blocks}, which spreads strong axes over all blocks.
 */
public record Shape(int blocks, int blockSteps) {
    private static final int MOST_BLOCK_STEPS = 32;

    public static Shape of(int dimensions) {
        int steps = Math.ceilDiv(dimensions, 4);
        int blocks = 1;
        while (blocks < RoundingKernel.STRIPES && blocks * MOST_BLOCK_STEPS < steps) {
            blocks *= 2;
        }
        return new Shape(blocks, Math.ceilDiv(steps, blocks));
    }

    public int steps() {
        return blocks * blockSteps;
    }

    /** The floats of a point: its coordinates, and then zeros. */
    public int stride() {
        return 4 * steps();
    }

    /** Room for points, with the spare floats that kernels read past the last. */
    public float[] newPoints(int count) {
        return new float[Math.addExact(Math.multiplyExact(count, stride()), RoundingKernel.STRIPES)];
    }

    long panelBytes() {
        return CodeKernel.panelBytes(steps());
    }
}
