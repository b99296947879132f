package dev.kith.learn.outlier;

import java.util.Locale;

/** A way to score how outlying a row is. Higher is more outlying. */
public enum OutlierScore {
    /**
     * The local outlier factor (Breunig, Kriegel, Ng and Sander, 2000): how much sparser a row's surroundings are than
     * those of its neighbours. About 1 is ordinary.
     */
    LOF,

    /** The distance to the k-th nearest row. */
    DISTANCE;

    /** The name in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
