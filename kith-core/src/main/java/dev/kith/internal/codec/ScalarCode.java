package dev.kith.internal.codec;

import dev.kith.internal.kernel.CodeKernel;

/**
 * A point as whole numbers times a scale for each stage, which a {@link ScalarQuantizer} fills in. It lies within a known error
 * of the real point, so by the triangle inequality distances between codes bound the real distances.
 */
public final class ScalarCode {
    /** The stages, as {@link CodeKernel} takes a query's. */
    final int[] words;

    float square;
    public float error;

    public ScalarCode(CodeLayout layout) {
        this.words = new int[layout.stages() * CodeKernel.STAGE_WORDS];
    }
}
