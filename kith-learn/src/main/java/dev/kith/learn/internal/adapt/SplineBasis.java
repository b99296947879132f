package dev.kith.learn.internal.adapt;

import dev.kith.internal.linalg.FloatArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The functions of which a {@link Trend}'s terms are sums. A column of two values has one step. Any other has a line,
 * and then a bend at each inner knot, made orthonormal so that the bends can be shrunk apart from the line.
 *
 * @param knots for each column, its least value, some quantiles and its greatest value
 */
record SplineBasis(double[][] knots, List<Function> functions) {
    /** A bend that the earlier functions explain to within this share of its variance adds nothing. */
    private static final double MIN_NEW_VARIANCE = 1e-6;

    /** Functions of one kind are expected to have coefficients of a similar size. */
    enum Kind {
        STEP,
        LINE,
        BEND
    }

    /** A function of one column, with its values at the rows and at the column's knots. */
    record Function(int column, Kind kind, float[] atRows, double[] atKnots) {}

    /** The basis for a table that is given column by column, with up to {@code bends} inner knots in each. */
    static SplineBasis of(float[][] columns, int bends) {
        double[][] knots = new double[columns.length][];
        List<Function> functions = new ArrayList<>();
        for (int column = 0; column < knots.length; column++) {
            float[] values = columns[column];
            knots[column] = ends(values);
            if (knots[column].length == 2 && isBinary(values, knots[column])) {
                functions.add(
                        hinge(column, Kind.STEP, values, knots[column], 0, 1 / (knots[column][1] - knots[column][0])));
            } else if (knots[column].length == 2) {
                knots[column] = quantiles(values, bends);
                functions.addAll(orthonormal(column, values, knots[column]));
            }
        }
        return new SplineBasis(knots, functions);
    }

    /** For each column, the values at its knots of the sum of its functions times their coefficients. */
    double[][] terms(double[] coefficients) {
        double[][] terms = new double[knots.length][];
        Arrays.setAll(terms, column -> new double[knots[column].length]);
        for (int i = 0; i < coefficients.length; i++) {
            Function function = functions.get(i);
            for (int knot = 0; knot < function.atKnots.length; knot++) {
                terms[function.column][knot] += coefficients[i] * function.atKnots[knot];
            }
        }
        return terms;
    }

    private static double[] ends(float[] values) {
        float low = values[0];
        float high = values[0];
        for (float value : values) {
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        return low == high ? new double[] {low} : new double[] {low, high};
    }

    private static boolean isBinary(float[] values, double[] ends) {
        for (float value : values) {
            if (value > ends[0] && value < ends[1]) {
                return false;
            }
        }
        return true;
    }

    private static double[] quantiles(float[] values, int bends) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        return IntStream.rangeClosed(0, bends + 1)
                .mapToDouble(i -> sorted[(int) ((sorted.length - 1L) * i / (bends + 1))] + 0.0)
                .distinct()
                .toArray();
    }

    /** Gram and Schmidt's method, on the hinges at each knot but the last. */
    private static List<Function> orthonormal(int column, float[] values, double[] knots) {
        float[] ones = new float[values.length];
        Arrays.fill(ones, 1);
        double[] onesAtKnots = new double[knots.length];
        Arrays.fill(onesAtKnots, 1);
        List<Function> found = new ArrayList<>(List.of(new Function(column, Kind.LINE, ones, onesAtKnots)));
        for (int knot = 0; knot < knots.length - 1; knot++) {
            Function next = hinge(
                    column,
                    knot == 0 ? Kind.LINE : Kind.BEND,
                    values,
                    knots,
                    knot,
                    1 / (knots[knots.length - 1] - knots[knot]));
            double before = meanProduct(next, next);
            for (Function earlier : found) {
                addTimes(next, earlier, -meanProduct(next, earlier));
            }
            double variance = meanProduct(next, next);
            if (variance > MIN_NEW_VARIANCE * before) {
                addTimes(next, next, 1 / Math.sqrt(variance) - 1);
                found.add(next);
            }
        }
        return found.subList(1, found.size());
    }

    /** 0 up to a knot, and rising with a slope after it. */
    private static Function hinge(int column, Kind kind, float[] values, double[] knots, int knot, double slope) {
        float[] atRows = new float[values.length];
        for (int row = 0; row < values.length; row++) {
            atRows[row] = values[row] > knots[knot] ? (float) ((values[row] - knots[knot]) * slope) : 0;
        }
        double[] atKnots = new double[knots.length];
        Arrays.setAll(atKnots, i -> Math.max(0, knots[i] - knots[knot]) * slope);
        return new Function(column, kind, atRows, atKnots);
    }

    private static double meanProduct(Function one, Function other) {
        return FloatArrays.dot(one.atRows, other.atRows) / one.atRows.length;
    }

    private static void addTimes(Function sum, Function other, double factor) {
        FloatArrays.addTimes(sum.atRows, other.atRows, (float) factor);
        for (int knot = 0; knot < sum.atKnots.length; knot++) {
            sum.atKnots[knot] += factor * other.atKnots[knot];
        }
    }
}
