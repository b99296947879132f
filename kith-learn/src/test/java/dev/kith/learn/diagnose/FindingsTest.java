package dev.kith.learn.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.SampleData;
import dev.kith.learn.Scaling;
import dev.kith.learn.diagnose.Finding.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** What is said, and not said, about each kind of table. */
class FindingsTest {
    private static Diagnosis of(double[][] points) {
        return Diagnosis.of(Vectors.of(points));
    }

    private static double[][] independent(int rows, int columns, ToDoubleFunction<Random> value) {
        return GeneratedTables.of(
                rows,
                rows,
                random -> DoubleStream.generate(() -> value.applyAsDouble(random))
                        .limit(columns)
                        .toArray());
    }

    @Test
    void independentColumnsAreNoiseWhateverTheirValues() {
        for (int rows : new int[] {30, 200, 1500}) {
            assertThat(of(GeneratedTables.normal(rows, 384, rows)).verdict()).isEqualTo(Verdict.NOISE);
        }
        assertThat(of(independent(600, 100, Random::nextDouble)).verdict()).isEqualTo(Verdict.NOISE);
        assertThat(of(independent(600, 200, random -> random.nextInt(2))).verdict())
                .isEqualTo(Verdict.NOISE);
        assertThat(of(independent(600, 200, Random::nextExponential)).verdict()).isEqualTo(Verdict.NOISE);
    }

    @Test
    void manyColumnsAloneAreNoFinding() {
        double[][] topics = GeneratedTables.normal(100, 384, 1);
        double[][] embeddings = GeneratedTables.of(
                1000,
                2,
                random -> Arrays.stream(topics[random.nextInt(100)])
                        .map(value -> value + random.nextGaussian())
                        .toArray());
        Diagnosis diagnosis = Diagnosis.builder().metric(Metric.COSINE).examine(Vectors.of(embeddings));
        assertThat(diagnosis.verdict()).isEqualTo(Verdict.MEANINGFUL);
        assertThat(diagnosis.findings()).hasSize(1);
    }

    @Test
    void aCleanTableGetsOnlyItsVerdict() {
        for (int columns : new int[] {1, 2, 3, 8}) {
            Diagnosis diagnosis = of(GeneratedTables.normal(500, columns, columns));
            assertThat(diagnosis.verdict()).isEqualTo(Verdict.MEANINGFUL);
            assertThat(diagnosis.findings()).hasSize(1);
        }
    }

    @Test
    void shortRowsThatAreNearToAllAreHubsAndNoStructure() {
        double[][] points = GeneratedTables.of(1000, 3, random -> {
            double length = Math.exp(random.nextGaussian() / 2);
            return DoubleStream.generate(() -> length * random.nextGaussian())
                    .limit(200)
                    .toArray();
        });
        Diagnosis diagnosis = of(points);
        assertThat(diagnosis.verdict()).isNotEqualTo(Verdict.MEANINGFUL);
        Finding hubs = diagnosis.findings().get(1);
        assertThat(hubs.kind()).isEqualTo(Kind.HUBS);
        assertThat(hubs.rows()).allMatch(row -> GeneratedTables.dot(points[row], points[row]) < 200 / 4.0);
    }

    @Test
    void aFewRowsInTheMiddleDoNotMakeNoiseLookMeaningful() {
        for (int centres : new int[] {1, 3, 12}) {
            double[][] points = GeneratedTables.normal(500, 100, centres);
            for (int row = 0; row < centres; row++) {
                points[row] =
                        Arrays.stream(points[row]).map(value -> value / 100).toArray();
            }
            Diagnosis diagnosis = of(points);
            assertThat(diagnosis.verdict()).isEqualTo(Verdict.NOISE);
            assertThat(diagnosis.findings()).extracting(Finding::kind).contains(Kind.HUBS);
        }
    }

    @Test
    void prolineDominatesWineUntilItIsScaled() {
        Vectors wine = Vectors.of(SampleData.csv("wine.csv").rows());
        List<String> names = List.of(SampleData.text("wine.csv").split(",", 14)).subList(0, 13);
        Finding verdict =
                Diagnosis.builder().names(names).examine(wine).findings().getFirst();
        assertThat(verdict.columns()).containsExactly("proline");
        assertThat(verdict.claim()).contains("'proline' dominates");
        assertThat(verdict.evidence()).contains("99.8%");
        assertThat(Diagnosis.builder().scale(Scaling.STANDARD).examine(wine).verdict())
                .isEqualTo(Verdict.MEANINGFUL);
    }

    @Test
    void namesFaintAndConstantColumnsAndRowsOfZeros() {
        double[][] points = GeneratedTables.normal(400, 9, 4);
        for (double[] point : points) {
            point[2] /= 1000;
            point[5] = 0;
        }
        points[17] = new double[9];
        List<Finding> findings = of(points).findings();
        assertThat(findings)
                .extracting(Finding::kind)
                .containsExactly(Kind.VERDICT, Kind.FAINT_COLUMNS, Kind.ZERO_ROWS, Kind.CONSTANT_COLUMNS);
        assertThat(findings.get(1).columns()).containsExactly("2");
        assertThat(findings.get(2).rows()).containsExactly(17);
        assertThat(findings.get(3).columns()).containsExactly("5");
    }

    @Test
    void copiesDoNotMakeNoiseLookMeaningful() {
        double[][] noise = GeneratedTables.normal(300, 200, 5);
        Diagnosis diagnosis = of(GeneratedTables.of(900, 6, random -> noise[random.nextInt(300)]));
        assertThat(diagnosis.verdict()).isEqualTo(Verdict.NOISE);
        assertThat(diagnosis.findings()).extracting(Finding::kind).contains(Kind.DUPLICATES);
    }

    @Test
    void underCosineRowsOfOneDirectionAreOneAndZerosAreNone() {
        Vectors rows = Vectors.of(new double[][] {{1, 3}, {0.1, 0.3}, {0, 0}, {1, 0}, {0, 1}});
        Diagnosis diagnosis = Diagnosis.builder().metric(Metric.COSINE).examine(rows);
        assertThat(diagnosis.sampled()).isEqualTo(3);
        assertThat(diagnosis.k()).isEqualTo(2);
        assertThat(diagnosis.verdict()).isEqualTo(Verdict.TOO_FEW_ROWS);
        assertThat(diagnosis.findings()).extracting(Finding::kind).contains(Kind.ZERO_ROWS);
    }
}
