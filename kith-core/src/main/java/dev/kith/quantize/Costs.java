package dev.kith.quantize;

/** The modelled nanoseconds of the steps of a search on codes, in a batch on a core with 512-bit vectors. */
public final class Costs {
    private Costs() {}

    /** Estimating the distance to one coded row. */
    public static double code(int dimensions) {
        return 0.1 + dimensions / 180.0;
    }

    /** Coding a query against one centre. */
    public static double rounding(int dimensions) {
        return 50 + dimensions / 5.0;
    }

    /** Embedding a query, and all else that each query costs once. */
    public static double query(Embedding embedding) {
        int dimensions = embedding.space().dimensions();
        return 800 + dimensions + (embedding.projection() == null ? 0 : projection(dimensions, embedding.dimensions()));
    }

    static double projection(int dimensions, int axes) {
        return dimensions * (double) axes / 50;
    }

    /** Scanning codes of some axes, and fetching the whole rows of the candidates. */
    static double search(double rows, int axes, double candidates, int dimensions) {
        return rows * code(axes) + candidates * (40 + dimensions / 5.0);
    }
}
