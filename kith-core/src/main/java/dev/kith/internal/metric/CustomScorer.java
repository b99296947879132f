package dev.kith.internal.metric;

import dev.kith.internal.store.Rows;

/** Calls a user's function with the query and a row. */
final class CustomScorer extends Scorer {
    private final Distance.Custom custom;
    private final double[] stored;

    CustomScorer(Rows rows, Distance.Custom custom) {
        super(rows);
        this.custom = custom;
        this.stored = new double[rows.dimensions()];
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        for (int i = 0; i < count; i++) {
            double distance = custom.function().applyAsDouble(query, rows.read(list[i], stored));
            if (Double.isNaN(distance) || (distance < 0 && custom.isMetric())) {
                throw new IllegalArgumentException(
                        "the distance '" + custom.name() + "' gave " + distance + " for row " + list[i]);
            }
            distances[i] = distance + 0.0; // Turns -0.0 into 0.0, so that the two tie.
        }
    }
}
