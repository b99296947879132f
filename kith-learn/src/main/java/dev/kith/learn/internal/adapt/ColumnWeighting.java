package dev.kith.learn.internal.adapt;

import dev.kith.learn.Transform;
import java.util.Arrays;
import java.util.List;

/**
 * Straightens the skewed columns of standardized rows, and then multiplies each column by its weight.
 *
 * <p>A skewed value x becomes asinh((x - origin) / width), which is a logarithm far from the origin and is defined on
 * both sides of it.
 *
 * @param widths 0 for a column that is not straightened
 * @param centres what is subtracted afterwards
 * @param factors what the result is multiplied by
 */
public record ColumnWeighting(double[] origins, double[] widths, double[] centres, double[] factors)
        implements Transform {
    /** A column is straightened if its skewness is beyond this. */
    private static final double MAX_SKEWNESS = 1;

    /** The widths to try, in standard deviations. The smaller, the closer to a plain logarithm. */
    private static final double[] WIDTHS = {1, 0.5, 0.25, 0.125, 0.0625};

    private static final int MAX_SAMPLED_VALUES = 256;

    /** Straightens the first {@code numbers} columns in place where they are skewed, and keeps each one's deviation at 1. */
    static ColumnWeighting straighten(float[][] columns, int numbers) {
        int width = columns.length;
        ColumnWeighting result =
                new ColumnWeighting(new double[width], new double[width], new double[width], new double[width]);
        Arrays.fill(result.factors, 1);
        for (int column = 0; column < numbers; column++) {
            float[] values = columns[column];
            result.fit(column, values);
            for (int row = 0; row < values.length && result.widths[column] > 0; row++) {
                values[row] = (float) result.apply(column, values[row]);
            }
        }
        return result;
    }

    /** This transform, followed by a weight for each column. */
    ColumnWeighting weighted(double[] weights) {
        double[] products = new double[factors.length];
        Arrays.setAll(products, column -> factors[column] * weights[column]);
        return new ColumnWeighting(origins, widths, centres, products);
    }

    @Override
    public int dimensions() {
        return factors.length;
    }

    @Override
    public void apply(double[] row, double[] image) {
        for (int column = 0; column < factors.length; column++) {
            image[column] = apply(column, row[column]);
        }
    }

    @Override
    public List<String> names(List<String> inputs) {
        return inputs;
    }

    private double apply(int column, double value) {
        double straight = widths[column] == 0 ? value : asinh((value - origins[column]) / widths[column]);
        return (straight - centres[column]) * factors[column];
    }

    private void fit(int column, float[] values) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        double[] sample = new double[Math.min(sorted.length, MAX_SAMPLED_VALUES)];
        Arrays.setAll(sample, i -> sorted[(int) ((i + 0.5) * sorted.length / sample.length)]);
        double skewness = Shape.of(sample).skewness;
        if (!(Math.abs(skewness) > MAX_SKEWNESS) || isBinary(sample)) {
            return;
        }
        origins[column] = skewness > 0 ? sample[0] : sample[sample.length - 1];
        for (double width : WIDTHS) {
            double[] straight = new double[sample.length];
            Arrays.setAll(straight, i -> asinh((sample[i] - origins[column]) / width));
            Shape shape = Shape.of(straight);
            if (Math.abs(shape.skewness) < Math.abs(skewness)) {
                skewness = shape.skewness;
                widths[column] = width;
                centres[column] = shape.mean;
                factors[column] = 1 / shape.deviation;
            }
        }
    }

    private static boolean isBinary(double[] sorted) {
        return Arrays.stream(sorted).allMatch(value -> value == sorted[0] || value == sorted[sorted.length - 1]);
    }

    /** StrictMath gives the same bits in interpreted and in compiled code, so equal rows stay equal. */
    private static double asinh(double value) {
        return Math.copySign(StrictMath.log(Math.abs(value) + Math.sqrt(value * value + 1)), value);
    }

    private record Shape(double mean, double deviation, double skewness) {
        static Shape of(double[] values) {
            double mean = 0;
            for (double value : values) {
                mean += value / values.length;
            }
            double squares = 0;
            double cubes = 0;
            for (double value : values) {
                double gap = value - mean;
                squares += gap * gap / values.length;
                cubes += gap * gap * gap / values.length;
            }
            return new Shape(mean, Math.sqrt(squares), cubes / (squares * Math.sqrt(squares)));
        }
    }
}
