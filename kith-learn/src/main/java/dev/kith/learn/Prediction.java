package dev.kith.learn;

import java.util.List;

/** What a model says about one row. */
public sealed interface Prediction permits LabelPrediction, ValuePrediction {
    /** Whether there is no prediction, because no row lies within the radius or none of them has any weight. */
    boolean isEmpty();

    /** The neighbours behind it, nearest first. */
    List<? extends Evidence<?>> neighbors();
}
