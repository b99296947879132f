package dev.kith.learn.internal.adapt;

import dev.kith.learn.internal.numeric.Adam;
import dev.kith.learn.internal.numeric.FloatMatrix;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Learns a weight for each column, by descending the leave-one-out squared error of {@link SoftNeighbors}. This is
 * metric learning for kernel regression (Weinberger and Tesauro, 2007) with a diagonal metric. Each step looks at a few
 * rows in a pool of bounded size, so the cost does not grow with the rows.
 */
final class WeightLearner {
    private static final int STEPS = 64;
    private static final int BATCH = 64;
    private static final int POOL = 1024;
    private static final int STEPS_PER_POOL = 8;
    private static final double RATE = 0.25;

    /** The sum of the columns' variances at the start. It is small, so that at first a row has many neighbours. */
    private static final double START_VARIANCE = 4;

    /** The pull of each logarithm towards its start, over the row count. It keeps few rows from being fitted by chance. */
    private static final double DECAY = 1;

    /** The best bandwidth of a kernel shrinks with about this power of the row count. */
    private static final double BANDWIDTH_EXPONENT = 1.0 / 6;

    /** How far a column may leave the weight of its feature, against how far that may move. */
    private static final double OWN = 0.5;

    private WeightLearner() {}

    /**
     * The factor for each column.
     *
     * @param sources for each column, the feature that it encodes
     * @param responses what is to be predicted, output by output, with variances that sum to about 1
     * @param allRows the number of rows that {@code columns} hold a sample of
     */
    static double[] learn(
            float[][] columns,
            double[] deviations,
            int[] sources,
            float[][] responses,
            int allRows,
            SplittableRandom random) {
        int width = columns.length;
        int size = responses[0].length;
        double start = StrictMath.log(START_VARIANCE / totalVariance(deviations));
        // A column's logarithm is the sum of one for its feature and one of its own, so that rare categories follow the
        // rest.
        FloatMatrix logarithms = new FloatMatrix(2, width);
        Adam adam = new Adam(logarithms);
        int poolSize = Math.min(POOL, size);
        SoftNeighbors pool = new SoftNeighbors(width, responses.length, poolSize, Math.min(BATCH, poolSize));
        for (int step = 0; step < STEPS; step++) {
            if (step == 0 || (step % STEPS_PER_POOL == 0 && poolSize < size)) {
                pool.fill(columns, responses, RandomDraws.subset(size, poolSize, random));
            }
            double[] gradient = pool.gradient(
                    RandomDraws.subset(poolSize, BATCH, random), squaredWeights(logarithms, sources, start));
            adam.climb(descent(gradient, sources), DECAY / allRows, RATE * (1 - (double) step / STEPS));
        }
        float[] squares = squaredWeights(logarithms, sources, start);
        double narrowing = StrictMath.pow((double) allRows / poolSize, BANDWIDTH_EXPONENT);
        return IntStream.range(0, width)
                .mapToDouble(column -> narrowing * Math.sqrt(squares[column]))
                .toArray();
    }

    private static FloatMatrix descent(double[] gradient, int[] sources) {
        FloatMatrix descent = new FloatMatrix(2, gradient.length);
        for (int column = 0; column < gradient.length; column++) {
            descent.set(0, sources[column], descent.get(0, sources[column]) - gradient[column]);
            descent.set(1, column, -gradient[column] * OWN);
        }
        return descent;
    }

    private static float[] squaredWeights(FloatMatrix logarithms, int[] sources, double start) {
        float[] weights = new float[sources.length];
        for (int column = 0; column < weights.length; column++) {
            weights[column] = (float)
                    StrictMath.exp(start + logarithms.get(0, sources[column]) + OWN * logarithms.get(1, column));
        }
        return weights;
    }

    private static double totalVariance(double[] deviations) {
        double total = Arrays.stream(deviations)
                .map(deviation -> deviation * deviation)
                .sum();
        return total > 0 ? total : 1;
    }
}
