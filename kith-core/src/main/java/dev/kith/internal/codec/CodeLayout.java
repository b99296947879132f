package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.STAGE_STEPS;
import static dev.kith.internal.kernel.CodeKernel.STEP_COORDINATES;

import dev.kith.internal.kernel.CodeKernel;

/** How points of some dimension are cut into the steps and stages of {@link CodeKernel}. */
public record CodeLayout(int steps) {
    public static CodeLayout of(int dimensions) {
        return new CodeLayout(Math.ceilDiv(dimensions, STEP_COORDINATES));
    }

    /** The floats of a point: its coordinates, and then zeros. */
    public int stride() {
        return STEP_COORDINATES * steps;
    }

    public float[] newPoints(int count) {
        return new float[Math.multiplyExact(count, stride())];
    }

    public int stages() {
        return Math.ceilDiv(steps, STAGE_STEPS);
    }

    int steps(int stage) {
        return Math.min(STAGE_STEPS, steps - stage * STAGE_STEPS);
    }
}
