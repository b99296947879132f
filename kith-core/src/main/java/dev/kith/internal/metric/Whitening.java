package dev.kith.internal.metric;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The linear map after which Euclidean distance is Mahalanobis distance: the inverse of the covariance's Cholesky
 * factor. Constant and dependent columns are left out, which for the fitted rows equals using the pseudo-inverse.
 */
public final class Whitening {
    /** The matrix and its factoring grow with the square and the cube of the columns. */
    public static final int MAX_COLUMNS = 2048;

    /** A column is dependent if those before it explain all but this share of its variance. */
    private static final double MIN_OWN_VARIANCE = 1e-10;

    private final double[] mean;
    private final MemorySegment axes;
    private final int[] constant;
    private final int[] dependent;
    private final int[] axisNumbers;
    private final ReductionKernel product;

    private Whitening(double[] mean, double[] axes, int[] constant, int[] dependent) {
        this.mean = mean;
        this.axes = Memory.of(axes);
        this.constant = constant;
        this.dependent = dependent;
        this.axisNumbers = IntStream.range(0, axes.length / mean.length).toArray();
        this.product = ReductionKernel.of(Reduction.PRODUCT, this.axes, RowEncoding.DOUBLE, mean.length);
    }

    static Whitening fit(Rows rows, Workers workers) {
        int columns = rows.dimensions();
        if (columns > MAX_COLUMNS) {
            throw new IllegalArgumentException("mahalanobis takes at most " + MAX_COLUMNS + " columns, not " + columns);
        }
        Covariance covariance = Covariance.of(rows, workers);
        double[] scales = covariance.scales();
        // Row r of the factor and of its inverse belong to the r-th column that is kept.
        int[] kept = new int[columns];
        double[][] factor = new double[columns][];
        double[][] inverse = new double[columns][];
        IntStream.Builder dependent = IntStream.builder();
        int rank = 0;
        for (int column = 0; column < columns; column++) {
            double[] covariances = covariance.lower()[column];
            double[] loadings = loadings(covariances, factor, kept, rank);
            double own = covariances[column] - dot(loadings, loadings, rank);
            if (own > MIN_OWN_VARIANCE * covariances[column] && rank < rows.size() - 1) {
                loadings[rank] = Math.sqrt(own);
                kept[rank] = column;
                factor[rank] = loadings;
                inverse[rank] = axis(column, loadings, inverse);
                rank++;
            } else if (scales[column] != 0) {
                dependent.add(column);
            }
        }
        // If every column is constant, one axis of zeros puts all points at one place.
        double[] axes = new double[Math.max(1, rank) * columns];
        for (int axis = 0; axis < rank; axis++) {
            for (int column = 0; column < inverse[axis].length; column++) {
                axes[axis * columns + column] = inverse[axis][column] * scales[column];
            }
        }
        int[] constant = IntStream.range(0, columns).filter(i -> scales[i] == 0).toArray();
        return new Whitening(
                covariance.mean(), axes, constant, dependent.build().toArray());
    }

    /** A column's row of the Cholesky factor, with room for its diagonal. */
    private static double[] loadings(double[] covariances, double[][] factor, int[] kept, int rank) {
        double[] loadings = new double[rank + 1];
        for (int i = 0; i < rank; i++) {
            loadings[i] = (covariances[kept[i]] - dot(loadings, factor[i], i)) / factor[i][i];
        }
        return loadings;
    }

    /** The column less what the earlier axes explain of it, scaled to variance 1. */
    private static double[] axis(int column, double[] loadings, double[][] earlier) {
        int rank = loadings.length - 1;
        double[] axis = new double[column + 1];
        axis[column] = 1 / loadings[rank];
        for (int i = 0; i < rank; i++) {
            double[] other = earlier[i];
            double share = loadings[i] / loadings[rank];
            for (int j = 0; j < other.length; j++) {
                axis[j] -= share * other[j];
            }
        }
        return axis;
    }

    private static double dot(double[] left, double[] right, int count) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += left[i] * right[i];
        }
        return total;
    }

    static Whitening open(Sections sections) {
        return new Whitening(
                sections.doubles("mean"),
                sections.doubles("axes"),
                sections.ints("constant"),
                sections.ints("dependent"));
    }

    void save(Sections sections) {
        sections.put("mean", mean).put("axes", axes).put("constant", constant).put("dependent", dependent);
    }

    /** The dimension of a point. */
    int columns() {
        return mean.length;
    }

    /** The dimension of a whitened point. */
    int rank() {
        return axisNumbers.length;
    }

    public IntStream constantColumns() {
        return IntStream.of(constant);
    }

    public IntStream dependentColumns() {
        return IntStream.of(dependent);
    }

    /** Writes the whitened point, which is finite and the same on every machine, and returns it. */
    double[] apply(double[] point, double[] whitened) {
        double[] centred = new double[mean.length];
        for (int i = 0; i < centred.length; i++) {
            centred[i] = point[i] - mean[i];
        }
        product.rows(axes, axisNumbers, rank(), centred, whitened);
        for (int i = 0; i < rank(); i++) {
            if (!Double.isFinite(whitened[i])) {
                whitened[i] = Double.MAX_VALUE;
            }
        }
        return whitened;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Whitening that && Arrays.equals(mean, that.mean) && axes.mismatch(that.axes) < 0;
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(mean);
    }
}
