package dev.kith.learn.treat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Labels;
import dev.kith.learn.Step.Training;
import dev.kith.learn.Transform;
import dev.kith.learn.diagnose.GeneratedTables;
import dev.kith.learn.internal.numeric.FloatMatrix;
import dev.kith.learn.treat.Treatment.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TreatmentTest {
    private static double[][] images(Treatment treatment, double[][] points, int threads) {
        Labels<Boolean> labels = Labels.of(GeneratedTables.labels(points, point -> point[0] > 0));
        Transform transform = treatment.fit(new Training(Vectors.of(points), labels, 1, threads));
        double[][] images = new double[points.length][transform.dimensions()];
        IntStream.range(0, points.length).forEach(row -> transform.apply(points[row], images[row]));
        return images;
    }

    @Test
    void readsAndWritesItsText() {
        assertThat(Treatment.parse(" PCA : 10"))
                .isEqualTo(Treatment.of(Kind.PCA, 10))
                .hasToString("pca:10");
        assertThat(Treatment.parse("relief"))
                .isEqualTo(Treatment.of(Kind.RELIEF))
                .hasToString("relief");
        assertThatThrownBy(() -> Treatment.parse("lda")).hasMessageContaining("no treatment 'lda'");
        assertThatThrownBy(() -> Treatment.parse("pca:0.9")).hasMessageContaining("not a whole number");
        assertThatThrownBy(() -> Treatment.parse("nca:0")).hasMessageContaining("at least 1 column");
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void leavesTheColumnsAskedForOnAnyThreads(Kind kind) {
        double[][] points = GeneratedTables.normal(300, 150, 1);
        double[][] images = images(Treatment.of(kind, 7), points, 1);
        assertThat(images).hasDimensions(300, 7).isDeepEqualTo(images(Treatment.of(kind, 7), points, 3));
        assertThat(images(Treatment.of(kind, 99), GeneratedTables.normal(40, 3, 2), 1))
                .hasDimensions(40, 3);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void staysFiniteOnDegenerateRows(Kind kind) {
        double[][] huge = GeneratedTables.of(
                30, 3, random -> new double[] {1e200 * random.nextGaussian(), 5, 1e-200 * random.nextGaussian()});
        for (double[][] points : List.of(
                new double[][] {{1, 2}},
                new double[20][2],
                new double[3][200],
                GeneratedTables.normal(2, 300, 4),
                huge)) {
            assertThat(Stream.of(images(Treatment.of(kind), points, 1)).flatMapToDouble(Arrays::stream))
                    .isNotEmpty()
                    .allMatch(Double::isFinite);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 200})
    void pcaRecoversHiddenAxes(int columns) {
        double[][] hidden = GeneratedTables.normal(1000, columns, 5);
        for (double[] point : hidden) {
            point[0] = 1e4 + 200 * point[0];
            point[1] *= 80;
        }
        // Leading rows that span nothing must not hide a direction.
        Arrays.fill(hidden, 0, 100, hidden[0]);
        double[][] images = images(Treatment.parse("pca"), GeneratedTables.rotated(hidden, columns), 1);
        assertThat(images).hasDimensions(1000, 2);
        for (int row = 100; row < 1000; row++) {
            double expected = Math.hypot(hidden[row][0] - hidden[0][0], hidden[row][1] - hidden[0][1]);
            assertThat(GeneratedTables.distance(images[row], images[0])).isCloseTo(expected, within(0.5));
        }
    }

    @Test
    void aRandomProjectionRoughlyKeepsDistances() {
        double[][] points = GeneratedTables.normal(40, 1000, 6);
        double[][] images = images(Treatment.parse("random:200"), points, 1);
        for (int row = 1; row < points.length; row++) {
            assertThat(GeneratedTables.distance(images[row], images[0]))
                    .isCloseTo(GeneratedTables.distance(points[row], points[0]), withinPercentage(20));
        }
    }

    @Test
    void ncaClimbsTheTrueGradient() {
        FloatMatrix points = matrix(25, 4, 1);
        FloatMatrix weights = matrix(2, 4, 0.5);
        FloatMatrix gradient = NcaGradient.of(weights, points, (i, j) -> i % 3 == j % 3 ? 1 : 0, Workers.ONE);
        for (int axis = 0; axis < 2; axis++) {
            for (int column = 0; column < 4; column++) {
                double[][] moved = {weights.row(0), weights.row(1)};
                double before = objective(moved, points);
                moved[axis][column] += 1e-7;
                assertThat((double) gradient.get(axis, column))
                        .isCloseTo((objective(moved, points) - before) / 1e-7, within(1e-5));
            }
        }
    }

    private static FloatMatrix matrix(int rows, int columns, double size) {
        Random random = new Random(rows);
        FloatMatrix matrix = new FloatMatrix(rows, columns);
        IntStream.range(0, rows * columns).forEach(i -> matrix.values()[i] = (float) (size * random.nextGaussian()));
        return matrix;
    }

    private static double objective(double[][] weights, FloatMatrix points) {
        double[][] images = IntStream.range(0, points.rows())
                .mapToObj(row -> Stream.of(weights)
                        .mapToDouble(axis -> GeneratedTables.dot(axis, points.row(row)))
                        .toArray())
                .toArray(double[][]::new);
        double sum = 0;
        for (int i = 0; i < images.length; i++) {
            double all = 0;
            double alike = 0;
            for (int j = 0; j < images.length; j++) {
                double chance = i == j ? 0 : Math.exp(-Math.pow(GeneratedTables.distance(images[i], images[j]), 2));
                all += chance;
                alike += i % 3 == j % 3 ? chance : 0;
            }
            sum += alike / all;
        }
        return sum / images.length;
    }
}
