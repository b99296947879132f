package dev.kith.internal.kernel;

/** Picks among the estimates of a graph search. There is one for all graphs, so that the JIT inlines these short calls. */
public interface FrontierKernel {
    FrontierKernel INSTANCE = Simd.ENABLED ? new VectorFrontier() : new ScalarFrontier();

    /** The number of {@link #stripeMinima}. */
    int STRIPES = 16;

    /** The mask of those of 64 estimates that are below the limit. */
    long below(float[] estimates, int from, float limit);

    /** The place of about the least of a block's estimates. Their last five bits are not compared. */
    int argMin(float[] estimates, int from);

    /** Writes the least of each stripe of the first {@code count} tags, a positive multiple of {@link #STRIPES}. */
    void stripeMinima(int[] tags, int count, int[] minima);

    /** The least of the minima that is above a floor, or the largest int. */
    int leastAbove(int[] minima, int floor);
}
