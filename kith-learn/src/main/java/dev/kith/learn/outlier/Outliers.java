package dev.kith.learn.outlier;

import dev.kith.learn.Scaling;
import dev.kith.learn.internal.numeric.KeySort;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The outlier score of each row, and the columns that set it apart. Rows count from 0. */
public final class Outliers {
    private final double[] scores;
    private final int[] reasons;
    private final List<String> names;
    private final int k;
    private final Scaling scaling;

    Outliers(double[] scores, int[] reasons, List<String> names, int k, Scaling scaling) {
        this.scores = scores;
        this.reasons = reasons;
        this.names = names;
        this.k = k;
        this.scaling = scaling;
    }

    /** The number of rows. */
    public int size() {
        return scores.length;
    }

    /** The neighbours that each row was compared with. */
    public int k() {
        return k;
    }

    /** How the numbers were scaled. */
    public Scaling scaling() {
        return scaling;
    }

    /** A row's score, which is finite. */
    public double score(int row) {
        return scores[row];
    }

    /** The rows, the most outlying first. Equal scores keep their order. */
    public int[] ranking() {
        return KeySort.byValue(IntStream.range(0, size()).toArray(), row -> -scores[row]);
    }

    /** Up to three columns in which a row differs most from the centre of its neighbours, the largest gap first. */
    public List<String> columns(int row) {
        List<String> columns = new ArrayList<>(ColumnGaps.MAX_REASONS);
        for (int i = row * ColumnGaps.MAX_REASONS; i < (row + 1) * ColumnGaps.MAX_REASONS && reasons[i] >= 0; i++) {
            columns.add(names.get(reasons[i]));
        }
        return columns;
    }
}
