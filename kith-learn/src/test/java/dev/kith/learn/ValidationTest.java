package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static dev.kith.learn.SampleData.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.split.RowPlan;
import dev.kith.learn.internal.train.FoldRule;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ValidationTest {
    private static final Learner<?> NEAREST = Knn.learner().use(new Choice(1, Scaling.NONE, Weighting.UNIFORM));

    /** The mean absolute error of plain k-NN on unscaled rows, which shares no code with the product. */
    private static double naiveError(double[] xs, double[] ys, IntPredicate training, IntPredicate test, int k) {
        return IntStream.range(0, xs.length)
                .filter(test)
                .mapToDouble(row -> Math.abs(ys[row] - SampleData.naiveMean(xs, ys, training, xs[row], k)))
                .average()
                .orElseThrow();
    }

    @Property(tries = 25, seed = "1")
    void nestedValidationEqualsTheTextbookLoops(@ForAll long seed, @ForAll @IntRange(min = 3, max = 6) int count) {
        Random random = new Random(seed);
        double[] xs = random.doubles(40).toArray();
        double[] ys = IntStream.range(0, 40)
                .mapToDouble(row -> 3 * xs[row] + random.nextGaussian())
                .toArray();
        Dataset data = Dataset.of(line(xs), Values.of(ys));
        int[] fold = Folds.of(count).assign(data, seed);
        List<Double> expected = IntStream.range(0, count)
                .mapToObj(outer -> {
                    int k = IntStream.of(1, 2, 5, 9)
                            .boxed()
                            .min(Comparator.comparingDouble(each -> IntStream.range(0, count)
                                    .filter(inner -> inner != outer)
                                    .mapToDouble(inner -> naiveError(
                                            xs,
                                            ys,
                                            r -> fold[r] != outer && fold[r] != inner,
                                            r -> fold[r] == inner,
                                            each))
                                    .sum()))
                            .orElseThrow();
                    return naiveError(xs, ys, r -> fold[r] != outer, r -> fold[r] == outer, k);
                })
                .toList();
        Assessment assessment = NEAREST.k(1, 2, 5, 9)
                .folds(Folds.of(count))
                .seed(seed)
                .measure(Measure.MAE)
                .assess(data);
        assertThat(assessment.source()).isEqualTo(Assessment.Source.NESTED_FOLDS);
        assertThat(assessment.score().folds())
                .zipSatisfy(expected, (a, b) -> assertThat(a).isCloseTo(b, within(1e-12)));
    }

    @Property(tries = 15, seed = "2")
    void leaveOneOutHidesARowButNotItsCopies(@ForAll long seed, @ForAll boolean refitted) {
        Random random = new Random(seed);
        double[] xs = random.ints(30, 0, 6).asDoubleStream().toArray();
        double[] ys = random.doubles(30).toArray();
        Learner<?> learner = NEAREST.k(1, 4).folds(Folds.leaveOneOut()).measure(Measure.MAE);
        Validation validation = (refitted ? learner.steps(_ -> Transform.selection(0)) : learner)
                .validate(Dataset.of(line(xs), Values.of(ys)));
        assertThat(validation.folds()).isEqualTo(30);
        for (Validation.Trial trial : validation.trials()) {
            double expected = IntStream.range(0, 30)
                    .mapToDouble(row -> naiveError(
                            xs, ys, r -> r != row, r -> r == row, trial.choice().k()))
                    .average()
                    .orElseThrow();
            assertThat(trial.score().mean()).isCloseTo(expected, within(1e-12));
        }
    }

    @Test
    void measuresOfClassesOnTestDataWithANewClass() {
        Dataset training = Dataset.of(line(0, 1, 10), Labels.of(List.of("b", "b", "c")));
        Dataset test = Dataset.of(line(0, 1, 9, 10, 2), Labels.of(List.of("b", "b", "b", "c", "a")));
        Assessment result = NEAREST.evaluate(training).assessment(test);
        assertThat(result.score().mean()).isEqualTo(0.6);
        assertThat(result.score(Measure.BALANCED_ACCURACY).mean()).isCloseTo((2 / 3.0 + 1) / 3, within(1e-12));
        assertThat(result.score(Measure.F1).mean()).isCloseTo((2 / 3.0 + 2 / 3.0) / 3, within(1e-12));
        assertThat(result.score(Measure.LOG_LOSS).mean()).isCloseTo(0.4 * 52 * Math.log(2), within(1e-12));
        assertThat(result.baseline(Measure.BALANCED_ACCURACY).mean()).isCloseTo(1 / 3.0, within(1e-12));
        assertThat(((Labels<?>) result.truth()).classes()).isEqualTo(List.of("b", "c", "a"));
        assertThat(result.confusion())
                .containsExactly(
                        new Assessment.Confusion(0, 0, 2),
                        new Assessment.Confusion(0, 1, 1),
                        new Assessment.Confusion(1, 1, 1),
                        new Assessment.Confusion(2, 0, 1));
    }

    @Test
    void measuresOfNumbersWithWeightsAnOffsetAndAnEmptyRadius() {
        double offset = 1e9;
        Dataset training = Dataset.of(line(0, 10), Values.of(at(offset, offset + 4)));
        Dataset test = Dataset.of(line(0, 10, 5), Values.of(at(offset + 1, offset + 4, offset + 6)))
                .weights(at(2, 1, 1));
        Assessment result = NEAREST.radius(1).evaluate(training).assessment(test);
        assertThat(result.unanswered()).isEqualTo(1);
        assertThat(result.score(Measure.MAE).mean()).isEqualTo((2 + 0 + 4) / 4.0);
        assertThat(result.score(Measure.RMSE).mean()).isEqualTo(Math.sqrt((2 + 0 + 16) / 4.0));
        assertThat(result.score().mean()).isCloseTo(1 - 18.0 / (8 + 1 + 9), within(1e-12));
        assertThat(result.baseline(Measure.MAE).mean()).isEqualTo((2 + 2 + 4) / 4.0);
    }

    @Test
    void groupsAreDealtLargestFirstToTheLightestFold() {
        Dataset data = Dataset.of(line(new double[9]), Values.of(new double[9]))
                .groups(new int[] {7, 7, 7, 7, -2, -2, 5, 5, 3});
        assertThat(Folds.of(2).unshuffled().assign(data, 0)).containsExactly(0, 0, 0, 0, 1, 1, 1, 1, 0);
        assertThat(Folds.leaveOneOut().unshuffled().assign(data, 0)).containsExactly(0, 0, 0, 0, 2, 2, 1, 1, 3);
    }

    @Test
    void defaultsScaleWineAndDependOnTheSeedAlone() {
        Dataset wine = SampleData.csv("wine.csv").classes();
        Evaluation evaluation = Knn.classifier().evaluate(wine);
        assertThat(evaluation.choice().scaling()).isNotEqualTo(Scaling.NONE);
        assertThat(evaluation.assessment().score().mean()).isGreaterThan(0.93);
        assertThat(evaluation.model().validation()).contains(Knn.classifier().validate(wine));
        assertThat(Knn.classifier().seed(1).validate(wine)).isNotEqualTo(evaluation.validation());
    }

    @Test
    void largeDataIsTunedOnASampleAndScoredOnOtherRowsOnAnyThreads() {
        double[][] rows = SampleData.normal(new Random(1), 3000, 120);
        Dataset data = Dataset.of(
                Vectors.of(rows),
                Values.of(IntStream.range(0, 3000)
                        .mapToDouble(row -> rows[row][0])
                        .toArray()));
        Learner<?> learner = Knn.regressor().scale(Scaling.STANDARD).sample(100);
        Evaluation evaluation = learner.threads(1).evaluate(data);
        assertThat(evaluation.validation().rows()).isEqualTo(100);
        assertThat(evaluation.assessment().source()).isEqualTo(Assessment.Source.HELD_OUT_ROWS);
        assertThat(evaluation.assessment().rows())
                .hasSize(100)
                .doesNotContain(new RowPlan(data, data.usableRows(), FoldRule.DEFAULT, 100, 0, Workers.ONE).sample());
        assertThat(learner.threads(3).assess(data).score())
                .isEqualTo(evaluation.assessment().score());
        assertThat(evaluation.model().size()).isEqualTo(3000);
    }

    @Test
    void progressIsReportedAndAnInterruptStopsTheWork() {
        Learner<?> learner =
                Knn.classifier().progress((_, _, _) -> Thread.currentThread().interrupt());
        assertThatThrownBy(() -> learner.validate(SampleData.csv("wine.csv").classes()))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void whatCannotBeValidatedIsRefused() {
        Dataset data = Dataset.of(line(1, 2, 3, 4), Values.of(at(1, 2, 3, 4)));
        assertThatThrownBy(() -> Knn.regressor().assess(data.groups(new int[] {0, 0, 1, 1})))
                .hasMessage("nested validation needs at least 3 groups, not 2");
        assertThatThrownBy(() -> Knn.regressor().measure(Measure.F1).validate(data))
                .hasMessage("f1 does not score regression; choose from r2, rmse, mae");
    }
}
