package dev.kith.learn.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.SampleData;
import dev.kith.learn.Scaling;
import dev.kith.learn.Values;
import dev.kith.learn.diagnose.Predictability.Attempt;
import dev.kith.learn.treat.Treatment.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Which columns are found to help, and which treatment is recommended. */
class PredictabilityTest {
    private static Predictability of(Dataset data) {
        return Diagnosis.of(data).target().orElseThrow();
    }

    private static Dataset withNoise(String file, int columns, long seed) {
        SampleData.Csv csv = SampleData.csv(file);
        return GeneratedTables.classes(GeneratedTables.withNoise(csv.rows(), columns, seed), csv.targets());
    }

    @Test
    void aTreatmentRescuesWineFromNoise() {
        Predictability target = of(withNoise("wine.csv", 100, 1));
        assertThat(target.scaling()).isEqualTo(Scaling.STANDARD);
        assertThat(target.untreated()).isCloseTo(0.83, within(0.05));
        assertThat(target.recommended().orElseThrow().score()).isGreaterThanOrEqualTo(0.92);
        assertThat(target.helpful()).hasSizeGreaterThan(9).allMatch(name -> Integer.parseInt(name) < 13);
    }

    @Test
    void findsTheTwoColumnsOfQuadrantsWhichHelpOnlyTogether() {
        Predictability target = of(withNoise("quadrants.csv", 20, 2));
        assertThat(target.helpful()).containsExactlyInAnyOrder("0", "1");
        Attempt best = target.recommended().orElseThrow();
        assertThat(best.treatment().kind()).isEqualTo(Kind.RELIEF);
        assertThat(best.score()).isGreaterThan(0.75);
    }

    @Test
    void doesNotRecommendPcaWhereTheLabelLiesInADirectionOfLowVariance() {
        double[][] points = GeneratedTables.normal(600, 12, 3);
        Stream.of(points).forEach(point -> point[0] /= 30);
        List<Boolean> labels = GeneratedTables.labels(points, point -> point[0] > 0);
        for (double[][] table : List.of(points, GeneratedTables.rotated(points, 12))) {
            Predictability target = of(GeneratedTables.classes(table, labels));
            assertThat(target.attempts())
                    .filteredOn(attempt -> attempt.treatment().kind() == Kind.PCA)
                    .isNotEmpty()
                    .noneMatch(Attempt::wins);
            assertThat(target.recommended().orElseThrow().score()).isGreaterThan(0.9);
        }
    }

    @Test
    void recommendsNothingForRandomLabels() {
        Random random = new Random(4);
        for (double rare : new double[] {0.5, 0.3, 0.1}) {
            double[][] points = GeneratedTables.normal(300, 40, random.nextLong());
            Diagnosis diagnosis = Diagnosis.of(
                    GeneratedTables.classes(points, GeneratedTables.labels(points, _ -> random.nextDouble() < rare)));
            Predictability target = diagnosis.target().orElseThrow();
            assertThat(target.helpful()).isEmpty();
            assertThat(target.agreement().isClear()).isFalse();
            assertThat(target.agreement().chance()).isCloseTo(rare * rare + (1 - rare) * (1 - rare), within(0.06));
            assertThat(diagnosis.findings()).extracting(Finding::kind).contains(Finding.Kind.UNPREDICTABLE);
        }
    }

    @Test
    void recommendsNothingWhereNothingIsWrong() {
        Predictability target = of(SampleData.csv("quadrants.csv").classes());
        assertThat(target.isPredictable()).isTrue();
        assertThat(target.agreement().isClear()).isTrue();
        assertThat(target.recommended()).isEmpty();
    }

    @Test
    void treatsANumericTargetThatSomeRowsLack() {
        double[][] points = GeneratedTables.normal(600, 15, 5);
        double[] values = Stream.of(points)
                .mapToDouble(point -> point[9] > 1.5 ? Double.NaN : 1e6 * (point[3] + point[4] * point[4]))
                .toArray();
        Predictability target = of(Dataset.of(Vectors.of(points), Values.of(values)));
        assertThat(target.rows())
                .isEqualTo(Stream.of(points).filter(point -> point[9] <= 1.5).count());
        assertThat(target.helpful()).containsExactlyInAnyOrder("3", "4");
        assertThat(target.agreement().chance()).isCloseTo(2 / 3.0, within(0.01));
        assertThat(target.recommended().orElseThrow().score()).isGreaterThan(0.9);
    }

    @Test
    void aLargeColumnIsNoFaultIfItIsTheOneThatPredicts() {
        double[][] points = GeneratedTables.normal(300, 8, 6);
        Stream.of(points).forEach(point -> point[0] *= 100);
        assertThat(Diagnosis.of(Vectors.of(points)).verdict()).isEqualTo(Verdict.LOPSIDED);
        assertThat(Diagnosis.of(GeneratedTables.classes(points, GeneratedTables.labels(points, point -> point[0] > 0)))
                        .verdict())
                .isEqualTo(Verdict.MEANINGFUL);
    }

    @Test
    void countsEqualRowsWithOtherLabels() {
        double[][] points = GeneratedTables.normal(50, 2, 7);
        List<String> labels = new ArrayList<>(GeneratedTables.labels(points, _ -> "a"));
        points[5] = points[10] = points[20] = points[30] = points[40];
        labels.set(20, "b");
        labels.set(5, null);
        labels.set(30, null);
        Copies copies = Diagnosis.of(GeneratedTables.classes(points, labels)).copies();
        assertThat(copies.duplicates()).isEqualTo(4);
        assertThat(copies.conflicts()).isEqualTo(1);
        assertThat(copies.examples()).containsExactly(new Copies.Pair(10, 20));
    }
}
