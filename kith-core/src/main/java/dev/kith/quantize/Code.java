package dev.kith.quantize;

import dev.kith.kernel.CodeKernel;

/**
 * A point as whole numbers times a scale for each stage, which a {@link Coder} fills in. It lies within a known error
 * of the real point, so by the triangle inequality distances between codes bound the real distances.
 */
final class Code {
    /** The stages, as {@link CodeKernel} takes a query's. */
    final int[] words;

    float square;
    float error;

    Code(Shape shape) {
        this.words = new int[shape.stages() * CodeKernel.STAGE_WORDS];
    }
}
