package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LearnedScalingTest {
    private static final Knn.ForValues TEXTBOOK = Knn.regressor().scale(Scaling.STANDARD);

    private static Dataset numbers(long seed, int size, int columns, ToDoubleFunction<double[]> rule) {
        Random random = new Random(seed);
        double[][] rows = SampleData.normal(random, size, columns);
        return Dataset.of(
                Vectors.of(rows),
                Values.of(Stream.of(rows)
                        .mapToDouble(row -> rule.applyAsDouble(row) + random.nextGaussian() / 10)
                        .toArray()));
    }

    @Test
    void findsColumnsThatHelpOnlyTogetherAmongNoise() {
        ToDoubleFunction<double[]> rule = row -> Math.tanh(row[3] * row[7]);
        Dataset test = numbers(2, 200, 12, rule);
        Evaluation learned = Knn.regressor().evaluate(numbers(1, 400, 12, rule));
        assertThat(learned.assessment(test).score().mean()).isGreaterThan(0.85);
        assertThat(TEXTBOOK.evaluate(numbers(1, 400, 12, rule))
                        .assessment(test)
                        .score()
                        .mean())
                .isLessThan(0.5);
        assertThat(learned.model().preprocessing().columnWeights().subList(0, 2))
                .extracting(Preprocessing.ColumnWeight::name)
                .containsExactlyInAnyOrder("3", "7");
    }

    @Test
    void adjustedNeighboursAddUpToThePrediction() {
        ToDoubleFunction<double[]> rule = row -> Arrays.stream(row).sum();
        Regressor model = Knn.regressor().fit(numbers(3, 200, 8, rule));
        double[] query = at(1, -1, 0.5, 0.5, 1, 0, -0.5, 1);
        ValuePrediction prediction = model.explain(query);
        assertThat(model.choice().adjustment()).isEqualTo(1);
        assertThat(prediction.value()).isCloseTo(2.5, within(0.15));
        assertThat(prediction.neighbors().stream()
                        .mapToDouble(near -> near.weight()
                                * (near.target().getFirst() + near.adjustments().getFirst()))
                        .sum())
                .isCloseTo(prediction.value(), within(1e-9));
        assertThat(Knn.regressor()
                        .use(model.choice())
                        .fit(numbers(3, 200, 8, rule))
                        .predict(query))
                .isEqualTo(prediction.value());
    }

    @Test
    void aSkewedColumnCountsByItsLogarithm() {
        Random random = new Random(4);
        Vectors rows = Vectors.generate(300, 2, Precision.DOUBLE, (_, point) -> {
            point[0] = Math.exp(2 * random.nextGaussian());
            point[1] = random.nextGaussian();
        });
        Values values = Values.of(IntStream.range(0, 300)
                .mapToDouble(row -> Math.log(rows.get(row, 0)))
                .toArray());
        assertThat(Preprocessing.fit(Dataset.of(rows, values), Scaling.LEARNED).columnWeights())
                .extracting(Preprocessing.ColumnWeight::isLogarithmic)
                .containsExactly(true, false);
    }

    @Test
    void namingKGivesTheTextbookMethod() {
        Evaluation evaluation =
                Knn.classifier().k(5).evaluate(SampleData.csv("wine.csv").classes());
        assertThat(evaluation.validation().trials()).allSatisfy(trial -> {
            assertThat(trial.choice())
                    .isEqualTo(new Choice(
                            5, trial.choice().scaling(), trial.choice().weighting()));
            assertThat(trial.choice().scaling()).isNotEqualTo(Scaling.LEARNED);
            assertThat(trial.score().measure()).isEqualTo(Measure.ACCURACY);
        });
    }

    @Test
    void cosineAndDotAreNotScaledUnlessAsked() {
        Dataset wine = SampleData.csv("wine.csv").classes();
        for (Metric metric : List.of(Metric.COSINE, Metric.DOT)) {
            assertThat(Knn.classifier().metric(metric).k(5).fit(wine).choice().scaling())
                    .isEqualTo(Scaling.NONE);
        }
    }

    @Test
    void staysFiniteOnDegenerateRows() {
        Random random = new Random(5);
        for (double[][] rows : List.of(new double[][] {{1, 2}}, new double[40][2], SampleData.normal(random, 3, 50))) {
            for (double unit : at(0, 1e-200, 1e150)) {
                double[] targets =
                        random.doubles(rows.length).map(value -> value * unit).toArray();
                Regressor model = Knn.regressor()
                        .use(new Choice(3, Scaling.LEARNED, Weighting.GAUSSIAN, 1, 1))
                        .fit(Vectors.of(rows), targets);
                double[] far =
                        DoubleStream.generate(() -> 1e30).limit(rows[0].length).toArray();
                assertThat(List.of(model.predict(rows[0]), model.predict(far))).allMatch(Double::isFinite);
            }
        }
    }
}
