package dev.kith.learn.internal.validate;

import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.ScoreInterval;
import dev.kith.learn.internal.numeric.ColumnSummary;
import dev.kith.learn.internal.numeric.KeySort;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Makes a {@link ScoreInterval} from how a score moves as each batch of the scored rows is left out (Kott's
 * delete-a-group jackknife). The deviation over the folds would not do: five values give a poor estimate, and
 * stratified folds hide the luck in the classes' shares.
 */
final class Jackknife {
    static final int BATCHES = 20;

    /** Rows without a mistake show no variance, so it is taken to be at least that of this many (Agresti and Coull). */
    private static final double UNSEEN_MISTAKES = 2;

    /** Each scored row is also a neighbour of others, which ties their errors and can double the variance of their mean. */
    private static final double DEPENDENCE = 2;

    /** Fisher's expansion, in powers of one over the degrees of freedom, of the 97.5th percentile of Student's t. */
    private static final double[] T_SERIES = {1.959964, 2.372271, 2.822499, 2.555850, 1.589534};

    private Jackknife() {}

    /**
     * The batch of each of some rows, by its number in the dataset. Rows that may be alike share one: a batch is a
     * period of time, or else whole groups, which are dealt round as they first come.
     */
    static int[] batches(Dataset data, int[] rows, IntUnaryOperator groupOfRow) {
        int[] order = data.isTimed() ? KeySort.byValue(rows, data::time) : rows;
        int[] batchOfRow = new int[data.size()];
        Map<Integer, Integer> arrivals = new HashMap<>();
        for (int i = 0; i < order.length; i++) {
            batchOfRow[order[i]] = data.isTimed()
                    ? (int) ((long) i * BATCHES / order.length)
                    : arrivals.computeIfAbsent(groupOfRow.applyAsInt(order[i]), _ -> arrivals.size()) % BATCHES;
        }
        return batchOfRow;
    }

    /** The interval around the score of so many rows, given its value without each batch. */
    static ScoreInterval interval(Score score, int rows, double[] leftOut, int newRows) {
        Measure measure = score.measure();
        double[] losses = DoubleStream.of(leftOut)
                .filter(Double::isFinite)
                .map(value -> loss(measure, value))
                .toArray();
        if (losses.length < 2) {
            return new ScoreInterval(measure, newRows, Double.NaN, Double.NaN);
        }
        ColumnSummary summary = ColumnSummary.of(Vectors.of(losses, 1));
        double error = summary.deviations()[0] * Math.sqrt(losses.length - 1.0);
        // The variance of the new rows' score adds to that of the scored rows', and each goes with one over the rows.
        double errors = quantile(losses.length - 1) * Math.sqrt(DEPENDENCE + (double) rows / newRows);
        double loss = loss(measure, score.mean());
        double least;
        double most;
        if (measure == Measure.R2 || measure == Measure.RMSE || measure == Measure.MAE) {
            // A few large errors can multiply such a loss, so its interval is symmetric in the logarithm.
            double factor = error > 0 ? Math.exp(errors * error / summary.means()[0]) : 1;
            least = loss / factor;
            most = loss * factor;
        } else {
            double margin = errors * Math.max(error, Math.sqrt(UNSEEN_MISTAKES) / rows);
            least = Math.max(0, loss - margin);
            most = measure.isLoss() ? loss + margin : Math.min(1, loss + margin);
        }
        return measure.isLoss()
                ? new ScoreInterval(measure, newRows, least, most)
                : new ScoreInterval(measure, newRows, 1 - most, 1 - least);
    }

    private static double loss(Measure measure, double value) {
        return measure.isLoss() ? value : 1 - value;
    }

    private static double quantile(int freedom) {
        return IntStream.range(0, T_SERIES.length)
                .mapToDouble(power -> T_SERIES[power] / Math.pow(freedom, power))
                .sum();
    }
}
