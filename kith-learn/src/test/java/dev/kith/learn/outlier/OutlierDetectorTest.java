package dev.kith.learn.outlier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.Inputs;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.diagnose.GeneratedTables;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OutlierDetectorTest {
    private static final OutlierDetector UNSCALED = OutlierDetector.DEFAULT.scale(Scaling.NONE);

    /** The definition, over all pairs. {@code self} is the row to leave out, or -1. */
    private record Textbook(double[][] rows, int k) {
        int[] nearest(double[] point, int self) {
            return IntStream.range(0, rows.length)
                    .filter(row -> row != self)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> GeneratedTables.distance(point, rows[row])))
                    .limit(k)
                    .mapToInt(row -> row)
                    .toArray();
        }

        double kDistance(double[] point, int self) {
            return GeneratedTables.distance(point, rows[nearest(point, self)[k - 1]]);
        }

        double density(double[] point, int self) {
            return k
                    / IntStream.of(nearest(point, self))
                            .mapToDouble(row ->
                                    Math.max(kDistance(rows[row], row), GeneratedTables.distance(point, rows[row])))
                            .sum();
        }

        double factor(double[] point, int self) {
            return IntStream.of(nearest(point, self))
                            .mapToDouble(row -> density(rows[row], row))
                            .sum()
                    / k
                    / density(point, self);
        }
    }

    @Property(tries = 6, seed = "1")
    void scoresEqualTheDefinition(@ForAll long seed) {
        Random random = new Random(seed);
        int k = 1 + random.nextInt(6);
        double[][] rows = GeneratedTables.normal(40, 3, seed);
        double[][] fresh = GeneratedTables.normal(5, 3, seed + 1);
        Textbook textbook = new Textbook(rows, k);
        Inputs inputs = Inputs.of(Vectors.of(rows));
        Outliers own = UNSCALED.k(k).find(inputs);
        Outliers distances = UNSCALED.k(k).score(OutlierScore.DISTANCE).find(inputs);
        Outliers others = UNSCALED.k(k).find(inputs, Inputs.of(Vectors.of(fresh)));
        for (int row = 0; row < rows.length; row++) {
            assertThat(own.score(row)).isCloseTo(textbook.factor(rows[row], row), within(1e-6));
            assertThat(distances.score(row)).isCloseTo(textbook.kDistance(rows[row], row), within(1e-9));
        }
        for (int row = 0; row < fresh.length; row++) {
            assertThat(others.score(row)).isCloseTo(textbook.factor(fresh[row], -1), within(1e-6));
        }
    }

    @Test
    void massesOfCopiesMakeNoOutliers() {
        double[][] rows = GeneratedTables.normal(600, 2, 2);
        Arrays.fill(rows, 300, 500, rows[0]);
        Arrays.fill(rows, 500, 600, new double[] {-9, -9});
        rows[7] = new double[] {0, 8};
        Outliers outliers = OutlierDetector.DEFAULT.find(Inputs.of(Vectors.of(rows), List.of("x", "y")));
        assertThat(outliers.ranking()[0]).isEqualTo(7);
        assertThat(outliers.columns(7)).containsExactly("y");
        assertThat(outliers.score(outliers.ranking()[1])).isLessThan(4);
        assertThat(outliers.score(550)).isLessThanOrEqualTo(1);
    }

    @Test
    void aRareCategorySetsARowApart() {
        Random random = new Random(3);
        double[] values = random.doubles(200).toArray();
        values[5] = Double.NaN;
        Inputs inputs = Inputs.of(Vectors.of(values, 1), List.of("x"))
                .withText(
                        "plan",
                        IntStream.range(0, 200)
                                .mapToObj(row -> row == 9 ? "gold" : row % 2 == 0 ? "basic" : "plus")
                                .toList());
        for (Metric metric : List.of(Metric.EUCLIDEAN, Metric.GOWER)) {
            Outliers outliers = OutlierDetector.DEFAULT
                    .metric(metric)
                    .score(OutlierScore.DISTANCE)
                    .find(inputs);
            assertThat(outliers.ranking()[0]).isEqualTo(9);
            assertThat(outliers.columns(9)).containsExactly("plan");
        }
    }

    @Test
    void refusesRowsThatAreAllEqual() {
        assertThatThrownBy(() -> UNSCALED.find(Inputs.of(Vectors.of(new double[5], 1))))
                .hasMessageContaining("all 5 are equal");
    }

    @Test
    void aTableThatIsSearchedInBlocksByATreeGivesTheSameDistances() {
        double[][] rows = GeneratedTables.normal(9_000, 3, 4);
        rows[11] = rows[12];
        Inputs inputs = Inputs.of(Vectors.of(rows));
        Outliers found =
                OutlierDetector.DEFAULT.threads(1).score(OutlierScore.DISTANCE).find(inputs);
        Vectors scaled = Preprocessing.fit(inputs, Scaling.STANDARD).apply(inputs);
        for (int row : new int[] {0, 11, 12, 4_000, 8_999}) {
            double[] distances = Metric.EUCLIDEAN.distances(scaled.row(row), scaled);
            Arrays.sort(distances);
            assertThat(found.score(row)).isEqualTo(distances[20]);
        }
    }
}
