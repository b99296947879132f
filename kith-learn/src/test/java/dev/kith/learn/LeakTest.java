package dev.kith.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LeakTest {
    private static final int ROWS = 60;
    private static final Folds FOLDS = Folds.of(5).unstratified().unshuffled();

    /** Rows with missing values and text. Those that {@code changed} marks get wild features and other targets. */
    private static Dataset data(boolean[] changed) {
        Random random = new Random(3);
        double[][] rows = SampleData.normal(random, ROWS, 3);
        List<String> texts = new ArrayList<>();
        double[] targets = new double[ROWS];
        for (int row = 0; row < ROWS; row++) {
            targets[row] = rows[row][0] + random.nextGaussian() + (changed[row] ? 50 : 0);
            texts.add((changed[row] ? "a new " : "c") + random.nextInt(3));
            rows[row][row % 3] = changed[row] ? 1e6 * row : row % 7 == 0 ? Double.NaN : rows[row][row % 3];
        }
        return Dataset.of(Inputs.of(Vectors.of(rows)).withText("t", texts), Values.of(targets));
    }

    private static boolean[] firstFold() {
        int[] folds = FOLDS.assign(data(new boolean[ROWS]), 0);
        boolean[] marked = new boolean[ROWS];
        IntStream.range(0, ROWS).forEach(row -> marked[row] = folds[row] == 0);
        return marked;
    }

    /** All that a step is shown in each fold: the training rows after imputation, encoding and scaling, and targets. */
    private static List<String> fittedStates(Dataset data, Scaling scaling) {
        List<String> states = new ArrayList<>();
        Step spy = training -> {
            states.add(IntStream.range(0, training.rows().size())
                    .mapToObj(row ->
                            Arrays.toString(training.rows().row(row)) + ((Values) training.targets()).get(row, 0))
                    .toList()
                    .toString());
            return Transform.selection(0, 1);
        };
        Knn.regressor().scale(scaling).folds(FOLDS).steps(spy).validate(data);
        return states;
    }

    @ParameterizedTest
    @EnumSource
    void changingValidationRowsChangesNoFittedState(Scaling scaling) {
        List<String> before = fittedStates(data(new boolean[ROWS]), scaling);
        List<String> after = fittedStates(data(firstFold()), scaling);
        assertThat(after).hasSize(5);
        assertThat(after.getFirst()).isEqualTo(before.getFirst());
        assertThat(after.subList(1, 5)).doesNotContainAnyElementsOf(before);
    }

    @Test
    void aTunedPredictionDoesNotDependOnAnyOtherRowOfItsFold() {
        boolean[] changed = firstFold();
        int witness =
                IntStream.range(0, ROWS).filter(row -> changed[row]).findFirst().orElseThrow();
        changed[witness] = false;
        Learner<?> learner = Knn.regressor().folds(FOLDS);
        assertThat(learner.assess(data(changed)).predictedValue(witness, 0))
                .isEqualTo(learner.assess(data(new boolean[ROWS])).predictedValue(witness, 0));
    }

    @Test
    void onRandomLabelsTheReportedScoreStaysAtChanceThoughTheBestFoldScoreDoesNot() {
        int trials = 40;
        double reported = 0;
        double best = 0;
        for (int seed = 0; seed < trials; seed++) {
            Random random = new Random(seed);
            List<Integer> labels =
                    IntStream.range(0, ROWS).mapToObj(row -> row % 2).toList();
            Evaluation evaluation = Knn.classifier()
                    .measure(Measure.ACCURACY)
                    .evaluate(Dataset.of(Vectors.of(SampleData.normal(random, ROWS, 8)), Labels.of(labels)));
            reported += evaluation.assessment().score().mean() / trials;
            best += evaluation.validation().best().score().mean() / trials;
        }
        assertThat(reported).isCloseTo(0.5, within(0.035));
        assertThat(best).isGreaterThan(0.56);
    }

    @Test
    void groupsKeepNearCopiesOutOfTheTrainingFolds() {
        Random random = new Random(5);
        double[][] people = SampleData.normal(random, 100, 4);
        int[] person = IntStream.range(0, 400).map(row -> row / 4).toArray();
        Vectors visits = Vectors.generate(
                400,
                4,
                Precision.DOUBLE,
                (row, point) ->
                        Arrays.setAll(point, column -> people[person[row]][column] + random.nextGaussian() / 100));
        Dataset data = Dataset.of(
                visits, Labels.of(IntStream.of(person).mapToObj(p -> p % 2).toList()));
        assertThat(Knn.classifier().assess(data).score().mean()).isGreaterThan(0.9);
        assertThat(Knn.classifier().assess(data.groups(person)).score().mean()).isLessThan(0.65);
        assertThat(Knn.classifier()
                        .sample(200)
                        .assess(data.groups(person))
                        .score()
                        .mean())
                .isLessThan(0.65);
    }
}
