package dev.kith.learn.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.Scaling;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Each measurement against a naive count, or against a table whose answer is known. */
class MeasurementTest {
    private static Diagnosis of(double[][] points) {
        return Diagnosis.of(Vectors.of(points));
    }

    @Test
    void intrinsicDimensionOfShapesRotatedIntoManyColumns() {
        double[][] curve = GeneratedTables.of(2000, 1, random -> {
            double t = 12 * random.nextDouble();
            return new double[] {Math.cos(t), Math.sin(t), t / 3};
        });
        double[][] sheet = GeneratedTables.of(2000, 2, random -> {
            double t = Math.PI * (1.5 + 3 * random.nextDouble());
            return new double[] {t * Math.cos(t), 21 * random.nextDouble(), t * Math.sin(t)};
        });
        assertDimension(curve, 1);
        assertDimension(sheet, 2);
        assertDimension(GeneratedTables.of(2000, 3, random -> random.doubles(10).toArray()), 10);
    }

    private static void assertDimension(double[][] points, double expected) {
        Diagnosis diagnosis = of(GeneratedTables.rotated(points, 100));
        assertThat(diagnosis.dimension().maximumLikelihood()).isCloseTo(expected, withinPercentage(20));
        assertThat(diagnosis.dimension().twoNearest()).isCloseTo(expected, withinPercentage(20));
        assertThat(diagnosis.spectrum().forNineTenths().orElseThrow()).isLessThanOrEqualTo(points[0].length);
        assertThat(diagnosis.findings())
                .extracting(Finding::claim)
                .containsExactly("The nearest neighbours are meaningful.");
    }

    @Test
    void hubsAndReachMatchACountOverAllPairs() {
        double[][] points = GeneratedTables.normal(150, 30, 4);
        int[] counts = new int[points.length];
        double span = 0;
        for (double[] point : points) {
            int[] nearest = IntStream.range(0, points.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> GeneratedTables.distance(point, points[row])))
                    .limit(6)
                    .mapToInt(row -> row)
                    .toArray();
            IntStream.of(nearest).skip(1).forEach(row -> counts[row]++);
            var box = IntStream.of(nearest).mapToDouble(row -> points[row][7]).summaryStatistics();
            span += (box.getMax() - box.getMin()) / points.length;
        }
        double second = IntStream.of(counts)
                .mapToDouble(count -> Math.pow(count - 5, 2))
                .average()
                .orElseThrow();
        double third = IntStream.of(counts)
                .mapToDouble(count -> Math.pow(count - 5, 3))
                .average()
                .orElseThrow();
        var range = Stream.of(points).mapToDouble(point -> point[7]).summaryStatistics();

        Diagnosis diagnosis = of(points);

        Hubness hubness = diagnosis.hubness();
        assertThat(hubness.skewness()).isCloseTo(third / Math.pow(second, 1.5), within(1e-9));
        assertThat(hubness.orphans())
                .isEqualTo(IntStream.of(counts).filter(count -> count == 0).count() / 150.0);
        assertThat(hubness.hubs().getFirst().count())
                .isEqualTo(IntStream.of(counts).max().orElseThrow());
        assertThat(hubness.hubs()).allMatch(hub -> counts[hub.row()] == hub.count());
        assertThat(diagnosis.columns().get(7).reach())
                .isCloseTo(span / (range.getMax() - range.getMin()), within(1e-9));
    }

    @Test
    void sharesFollowTheMetric() {
        Vectors rows = Vectors.of(GeneratedTables.of(60, 5, random -> {
            double value = random.nextGaussian();
            return new double[] {value, 7, -3 * value};
        }));
        assertThat(shares(rows, Metric.EUCLIDEAN)).containsExactly(new double[] {0.1, 0, 0.9}, within(1e-9));
        assertThat(shares(rows, Metric.MANHATTAN)).containsExactly(new double[] {0.25, 0, 0.75}, within(1e-9));
        assertThat(shares(rows, Metric.minkowski(3)))
                .containsExactly(new double[] {1 / 28.0, 0, 27 / 28.0}, within(1e-9));
        assertThat(shares(rows, Metric.CHEBYSHEV)).containsExactly(0, 0, 1);
    }

    private static double[] shares(Vectors rows, Metric metric) {
        return Diagnosis.builder().metric(metric).examine(rows).columns().stream()
                .mapToDouble(ColumnProfile::share)
                .toArray();
    }

    @Property(tries = 30, seed = "6")
    void copiesAreCountedInTheWholeTable(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 6) int columns,
            @ForAll @IntRange(min = 40, max = 600) int rows) {
        double[] values = {0.0, -0.0, 1, -1, 0.5};
        double[][] points = GeneratedTables.of(
                rows,
                seed,
                random -> random.ints(columns, 0, 5).mapToDouble(i -> values[i]).toArray());
        Set<List<Double>> distinct = new HashSet<>();
        Stream.of(points)
                .forEach(point -> distinct.add(
                        Arrays.stream(point).mapToObj(value -> value + 0.0).toList()));

        Diagnosis diagnosis = Diagnosis.builder().sample(20).examine(Vectors.of(points));

        assertThat(diagnosis.copies().duplicates()).isEqualTo(rows - distinct.size());
        assertThat(diagnosis.copies().zeroRows())
                .isEqualTo(Stream.of(points)
                        .filter(point -> GeneratedTables.dot(point, point) == 0)
                        .count());
        assertThat(diagnosis.sampled()).isEqualTo(Math.min(20, distinct.size()));
        assertThat(diagnosis.toString()).doesNotContain("NaN", "Infinity");
    }

    @Test
    void treesSkipRowsOnlyInFewDimensions() {
        TreeVisits few = of(GeneratedTables.normal(4000, 2, 7)).trees();
        TreeVisits many = of(GeneratedTables.normal(2000, 60, 7)).trees();
        assertThat(List.of(few.kdTree(), few.ballTree())).allMatch(share -> share > 0 && share < 0.15);
        assertThat(List.of(many.kdTree(), many.ballTree())).allMatch(share -> share > 0.9 && share <= 1);
    }

    @Test
    void onlyQueriesOutsideTheDataAreOutsiders() {
        double[][] ring = GeneratedTables.of(3500, 8, random -> {
            double angle = 2 * Math.PI * random.nextDouble();
            return new double[] {Math.cos(angle), Math.sin(angle), random.nextDouble() / 10};
        });
        double[][] queries = Arrays.copyOfRange(ring, 3000, 3500);
        queries[3] = new double[] {0, 0, 0.05};
        queries[9] = new double[] {1, 0, 5};

        Diagnosis diagnosis =
                Diagnosis.builder().sample(500).examine(Vectors.of(Arrays.copyOf(ring, 3000)), Vectors.of(queries));

        assertThat(diagnosis.outsiders()).extracting(Outsider::query).containsExactly(9, 3);
        assertThat(diagnosis.outsiders()).extracting(Outsider::column).containsExactly(2, -1);
    }

    @Test
    void noFigureDependsOnTheThreadsOrTheUnit() {
        double[][] points = GeneratedTables.normal(900, 140, 9);
        Diagnosis plain = Diagnosis.builder().threads(1).sample(400).examine(Vectors.of(points));
        assertThat(Diagnosis.builder().threads(3).sample(400).examine(Vectors.of(points)))
                .isEqualTo(plain);
        for (double unit : new double[] {0x1p-600, 0x1p600}) {
            double[][] scaled = Stream.of(points)
                    .map(point ->
                            Arrays.stream(point).map(value -> value * unit).toArray())
                    .toArray(double[][]::new);
            Diagnosis other = Diagnosis.builder().sample(400).examine(Vectors.of(scaled));
            assertThat(other.findings()).isEqualTo(plain.findings());
            assertThat(other.spectrum()).isEqualTo(plain.spectrum());
        }
    }

    @Test
    void refusesWhatCannotBeMeasured() {
        double[][] good = GeneratedTables.normal(30, 2, 10);
        Vectors holed = Vectors.of(new double[][] {{0, 0}, {1, 1}, {2, Double.NaN}});
        assertThatThrownBy(() -> Diagnosis.builder().scale(Scaling.STANDARD).examine(holed))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining("row 2, column 1");
        assertThatThrownBy(() -> Diagnosis.builder().examine(Vectors.of(good), holed))
                .hasMessageContaining("query 2, column 1");
        assertThatThrownBy(() -> Diagnosis.builder().examine(Vectors.of(good), Vectors.of(new double[3], 3)))
                .hasMessageContaining("3 columns");
        assertThatThrownBy(() -> of(new double[9][2]))
                .hasMessageContaining("needs 3 rows that differ, but the data has 1");
        assertThatThrownBy(() -> of(new double[0][])).hasMessageContaining("no rows");
        assertThatThrownBy(() -> Diagnosis.builder().metric(Metric.DOT)).hasMessageContaining("not dot");
    }
}
