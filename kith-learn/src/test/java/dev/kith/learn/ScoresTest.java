package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static dev.kith.learn.SampleData.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.logging.Logger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoresTest {
    private static final Knn.ForClasses PLAIN =
            Knn.classifier().k(4).scale(Scaling.NONE).weights(Weighting.UNIFORM);

    /** Around 0, 10 and 20, the share of "yes" is 1/4, 2/4 and 3/4. */
    private static final Dataset TRAINING =
            Dataset.of(line(0, 0, 0, 0, 10, 10, 10, 10, 20, 20, 20, 20), labels("n n n y n n y y n y y y"));

    private static final Dataset TEST = Dataset.of(line(0, 0, 10, 10, 20), labels("n y n y y"));

    private static Labels<String> labels(String words) {
        return Labels.of(List.of(words.split(" ", -1)));
    }

    @Test
    void brierAucPrecisionAndRecallByHand() {
        Assessment result = PLAIN.evaluate(TRAINING).assessment(TEST);
        assertThat(result.score(Measure.BRIER).mean()).isCloseTo((1 + 9 + 4 + 4 + 1) / 16.0 / 5, within(1e-12));
        // Of the six pairs of a "y" and an "n", three are in order and two tie.
        assertThat(result.score(Measure.AUC).mean()).isCloseTo(4 / 6.0, within(1e-12));
        assertThat(result.baseline(Measure.AUC).mean()).isEqualTo(0.5);
        assertThat(result.classScores())
                .containsExactly(new Assessment.ClassScore(0, 2, 0.5, 1), new Assessment.ClassScore(1, 3, 1, 1 / 3.0));
        assertThat(result.calibration())
                .extracting(Assessment.CalibrationBin::frequency)
                .containsExactly(0.5, 0.5, 1.0);
    }

    @Test
    void aThresholdDecidesInScoresAndInTheSavedModel(@TempDir Path folder) throws IOException {
        Evaluation evaluation = PLAIN.threshold("y", 0.25).evaluate(TRAINING);
        assertThat(evaluation.assessment(TEST).classScores().getLast().recall()).isEqualTo(1);
        evaluation.model().save(folder.resolve("m.kith"));
        try (Classifier<String> saved = Classifier.open(folder.resolve("m.kith"))) {
            assertThat(saved.predict(at(0))).isEqualTo("y");
            assertThat(saved.withThreshold("y", 0.8).predict(at(20))).isEqualTo("n");
        }
        assertThatThrownBy(() -> PLAIN.threshold("maybe", 0.5).fit(TRAINING)).hasMessageContaining("no class 'maybe'");
    }

    @Test
    void validationByTimeSeesOnlyThePast() {
        Random random = new Random(1);
        double[] times = random.ints(120, 0, 40).asDoubleStream().toArray();
        Dataset data = Dataset.of(line(times), Values.of(times)).times(times);
        for (Learner<?> learner :
                List.of(Knn.regressor().k(1, 3), Knn.regressor().use(new Choice(1, Scaling.NONE, Weighting.UNIFORM)))) {
            Assessment result = learner.assess(data);
            int[] rows = result.rows();
            assertThat(rows.length).isBetween(70, 110);
            assertThat(IntStream.range(0, rows.length)).allMatch(i -> result.predictedValue(i, 0) < times[rows[i]]);
        }
    }

    @Test
    void copiesStayInOneFoldUnlessEqualRowsAreChance() {
        Random random = new Random(2);
        int[] original = random.ints(300, 0, 100).toArray();
        Labels<Boolean> labels =
                Labels.of(IntStream.of(original).mapToObj(row -> row % 2 == 0).toList());
        Dataset copied =
                Dataset.of(Vectors.of(SampleData.normal(random, 100, 3)).select(original), labels);
        int[] folds = Folds.of(5).assign(copied, 0);
        assertThat(IntStream.range(0, 300)
                        .map(row -> original[row] * 5 + folds[row])
                        .distinct()
                        .count())
                .isEqualTo(IntStream.of(original).distinct().count());
        assertThat(PLAIN.k(1)
                        .folds(Folds.of(5).splittingCopies())
                        .assess(copied)
                        .score()
                        .mean())
                .isGreaterThan(0.85);

        Vectors grid = Vectors.generate(300, 2, Precision.DOUBLE, (row, point) -> {
            point[0] = original[row] % 10;
            point[1] = Math.floorDiv(original[row], 10);
        });
        assertThat(PLAIN.evaluate(Dataset.of(grid, labels)).copies()).isZero();
    }

    @Test
    void copiesOfTheTargetAreNamed() {
        Random random = new Random(3);
        double[] prices = random.doubles(100, 1, 1000).toArray();
        Vectors numbers = Vectors.generate(100, 2, Precision.DOUBLE, (row, point) -> {
            point[0] = Math.round(100 * Math.log(prices[row])) / 100.0;
            point[1] = prices[row] + 50 * random.nextGaussian();
        });
        Dataset data = Dataset.of(Inputs.of(numbers, List.of("log", "estimate")), Values.of(prices));
        assertThat(Knn.regressor().evaluate(data).targetCopies()).containsExactly("log");
        assertThatThrownBy(() -> Knn.regressor().assess(data))
                .isInstanceOfSatisfying(
                        TargetCopyException.class, e -> assertThat(e.features()).containsExactly("log"))
                .hasMessageContainingAll("'log' is a copy of the target", "Learner.keep");
        assertThatThrownBy(() -> Knn.regressor().validate(data)).isInstanceOf(TargetCopyException.class);
        assertThat(Knn.regressor().k(1).keep("log").assess(data).score().mean()).isGreaterThan(0.9);
        assertThat(warnings(() -> Knn.regressor().k(1).fit(data)))
                .singleElement()
                .asString()
                .contains("'log' is a copy");
        assertThat(warnings(() -> Knn.regressor().k(1).keep("log").fit(data))).isEmpty();
        assertThat(warnings(() -> Knn.regressor().k(1).assess(Dataset.of(numbers, data.targets()))))
                .singleElement()
                .asString()
                .contains("'0' is a copy");
        Labels<Boolean> dear =
                Labels.of(DoubleStream.of(prices).mapToObj(price -> price > 500).toList());
        assertThat(Knn.classifier().evaluate(data.withTargets(dear)).targetCopies())
                .isEmpty();
    }

    @Property(tries = 40, seed = "1")
    void aRenamedTargetIsFoundAmongRareClassesAndMissingCells(@ForAll long seed) {
        Random random = new Random(seed);
        int classes = random.nextInt(2, 9);
        double rare = random.nextDouble(0.03, 1);
        List<Integer> labels = IntStream.range(0, 600)
                .mapToObj(_ -> random.nextDouble() < rare ? random.nextInt(classes) : 0)
                .toList();
        Inputs inputs = Inputs.of(Vectors.of(SampleData.normal(random, 600, 1)))
                .withText(
                        "copy",
                        labels.stream()
                                .map(label -> random.nextInt(10) == 0 ? null : "c" + label)
                                .toList())
                .withText(
                        "hint",
                        labels.stream()
                                .map(label -> "c" + (random.nextInt(4) == 0 ? 1 : label))
                                .toList());
        assertThat(PLAIN.evaluate(Dataset.of(inputs, Labels.of(labels))).targetCopies())
                .containsExactly("copy");
    }

    private static List<String> warnings(Runnable work) {
        List<String> heard = new ArrayList<>();
        Logger log = Logger.getLogger("dev.kith");
        log.setFilter(entry -> !heard.add(entry.getMessage()));
        try {
            work.run();
        } finally {
            log.setFilter(null);
        }
        return heard;
    }
}
