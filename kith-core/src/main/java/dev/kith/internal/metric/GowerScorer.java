package dev.kith.internal.metric;

import dev.kith.internal.store.Rows;
import java.util.List;

/** The weighted mean gap over the columns that both points have, or 1 if there is no such column. */
final class GowerScorer extends Scorer {
    private final GowerColumn[] columns;
    private final double[] stored;

    GowerScorer(Rows rows, List<GowerColumn> columns) {
        super(rows);
        this.columns = columns.toArray(GowerColumn[]::new);
        this.stored = new double[rows.dimensions()];
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        for (int i = 0; i < count; i++) {
            rows.read(list[i], stored);
            double total = 0;
            double weights = 0;
            for (int column = 0; column < columns.length; column++) {
                double weight = columns[column].weight();
                if (weight != 0 && !Double.isNaN(stored[column] - query[column])) {
                    total += weight * columns[column].gap(stored[column], query[column]);
                    weights += weight;
                }
            }
            distances[i] = weights == 0 ? 1 : total / weights;
        }
    }
}
