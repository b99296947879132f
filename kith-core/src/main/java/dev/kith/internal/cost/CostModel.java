package dev.kith.internal.cost;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.QuantizerTransform;

/** The modelled nanoseconds of the steps of a search on codes, in a batch on a core with 512-bit vectors. */
public final class CostModel {
    /** Measuring one stage of one panel. */
    public static final double STAGE = 10;

    /** Starting on a list. */
    public static final double LIST = 25;

    private CostModel() {}

    /** Measuring all stages of one coded row. */
    public static double code(int dimensions) {
        return 0.05 + dimensions / 100.0;
    }

    /** Coding a query. */
    public static double coding(CodeLayout shape) {
        return 20 + 15 * shape.stages();
    }

    /** Embedding a query, and all else that each query costs once. */
    public static double query(QuantizerTransform embedding) {
        int dimensions = embedding.space().dimensions();
        return 800 + dimensions + (embedding.projection() == null ? 0 : projection(dimensions, embedding.dimensions()));
    }

    public static double projection(int dimensions, int axes) {
        return dimensions * (double) axes / 50;
    }

    /** Fetching and scoring the whole row of a candidate. */
    public static double candidate(int dimensions) {
        return 45 + 0.3 * dimensions;
    }
}
