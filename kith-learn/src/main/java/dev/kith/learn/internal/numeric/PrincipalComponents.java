package dev.kith.learn.internal.numeric;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.PrincipalAxes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/**
 * The leading principal components. A narrow table's are exact. A wide table is first projected on its leading
 * subspace, so that the eigenproblem stays small.
 *
 * @param axes the directions, the strongest first
 * @param shares the share of all the variance along each
 */
public record PrincipalComponents(FloatMatrix axes, double[] shares) {
    /** The widest table whose components are exact. */
    public static final int NARROW = 128;

    private static final int MAX_NUMBERS = 8_000_000;
    private static final int ENOUGH_ROWS = 2_000;

    /** The subspace has more axes than are wanted, since its last ones settle slowly. */
    private static final int SPARE_AXES = 32;

    private static final int ITERATIONS = 4;
    private static final double WEIGHTLESS = 1e-12;

    /** At most {@code count} components of a table, or of a sample if it is large. */
    public static PrincipalComponents of(Vectors table, int count, long seed, Workers workers) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = Math.max(ENOUGH_ROWS, MAX_NUMBERS / table.dimensions());
        Vectors rows = size >= table.size() ? table : table.select(RandomDraws.subset(table.size(), size, random));
        ColumnSummary summary = ColumnSummary.of(rows);
        return of(summary.centre(rows, summary.shrinking()), count, random, workers);
    }

    /** At most {@code count} components of centred points. */
    public static PrincipalComponents of(FloatMatrix points, int count, SplittableRandom random, Workers workers) {
        int wanted = Math.min(count, Math.min(points.rows(), points.columns()));
        double total = 0;
        for (float value : points.values()) {
            total += (double) value * value;
        }
        if (points.columns() <= Math.max(NARROW, wanted + SPARE_AXES)) {
            return exact(points, wanted, total, workers);
        }
        FloatMatrix basis = subspace(points, wanted + SPARE_AXES, random, workers);
        PrincipalComponents within = exact(points.dots(basis, workers), wanted, total, workers);
        return new PrincipalComponents(within.axes.times(basis, workers), within.shares);
    }

    /** The fewest leading axes that hold a share of the variance, if those that were found do. */
    public OptionalInt holding(double share) {
        double held = 0;
        for (int axis = 0; axis < shares.length; axis++) {
            held += shares[axis];
            if (held >= share) {
                return OptionalInt.of(axis + 1);
            }
        }
        return OptionalInt.empty();
    }

    private static PrincipalComponents exact(FloatMatrix points, int count, double total, Workers workers) {
        FloatMatrix columns = points.transpose();
        FloatMatrix products = columns.dots(columns, workers);
        var eigen = DecompositionFactory_DDRM.eig(products.rows(), true, true);
        if (!eigen.decompose(new DMatrixRMaj(
                IntStream.range(0, products.rows()).mapToObj(products::row).toArray(double[][]::new)))) {
            throw new IllegalStateException("the principal components did not converge");
        }
        int[] order = IntStream.range(0, products.rows())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
                .limit(count)
                .mapToInt(i -> i)
                .toArray();
        FloatMatrix axes = new FloatMatrix(count, products.rows());
        for (int axis = 0; axis < count; axis++) {
            DMatrixRMaj vector = eigen.getEigenVector(order[axis]);
            for (int column = 0; column < axes.columns(); column++) {
                axes.set(axis, column, vector.get(column));
            }
        }
        return new PrincipalComponents(
                axes,
                Arrays.stream(order)
                        .mapToDouble(i -> total == 0 ? 0 : Math.max(0, eigen.getEigenvalue(i).real) / total)
                        .toArray());
    }

    /** The iteration starts from the first points. Random ones span every direction, and tiny ones change no result. */
    private static FloatMatrix subspace(FloatMatrix points, int count, SplittableRandom random, Workers workers) {
        int width = points.columns();
        float[] seeded = new float[Math.multiplyExact(count + points.rows(), width)];
        for (int i = 0; i < count * width; i++) {
            seeded[i] = (float) (WEIGHTLESS * random.nextGaussian());
        }
        System.arraycopy(points.values(), 0, seeded, count * width, points.rows() * width);
        return new FloatMatrix(
                PrincipalAxes.principal(seeded, count + points.rows(), width, width, count, ITERATIONS, workers),
                count,
                width,
                width);
    }
}
