package dev.kith.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kith.Metric;
import dev.kith.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every value that scikit-learn and SciPy gave. */
class ReferenceResultsTest {
    private static final SampleData.Csv WINE = SampleData.csv("wine.csv");
    private static final Folds IN_ORDER = Folds.of(5).unshuffled();
    private static final Learner<?> STANDARD =
            Knn.learner().scale(Scaling.STANDARD).folds(IN_ORDER).k(1, 3, 5, 9, 15);
    private static JsonNode expected;

    @BeforeAll
    static void read() throws IOException {
        expected = new ObjectMapper().readTree(SampleData.text("expected.json"));
    }

    private static double[] numbers(JsonNode array) {
        return array.valueStream().mapToDouble(JsonNode::asDouble).toArray();
    }

    @Test
    void stratifiedFolds() {
        assertThat(IntStream.of(IN_ORDER.assign(WINE.classes(), 0))
                        .asDoubleStream()
                        .toArray())
                .isEqualTo(numbers(expected.get("wine_fold_of_row")));
    }

    @Test
    void accuracyUnderDistanceWeights() {
        Validation validation = STANDARD.weights(Weighting.DISTANCE).validate(WINE.classes());
        assertThat(validation.trials().stream()
                        .mapToDouble(trial -> trial.score().mean())
                        .toArray())
                .containsExactly(numbers(expected.get("wine_cv_accuracy_distance_weights")), within(1e-12));
        assertThat(validation.best().choice().k()).isEqualTo(9);
    }

    @Test
    void explainedVariance() {
        List<Validation.Trial> trials =
                STANDARD.validate(SampleData.csv("diabetes.csv").numbers()).trials();
        assertThat(trials).hasSize(10).allSatisfy(trial -> {
            String path = "/diabetes_cv_r2/" + trial.choice().weighting() + "/"
                    + trial.choice().k();
            assertThat(trial.score().mean()).isCloseTo(expected.requiredAt(path).asDouble(), within(1e-10));
        });
    }

    @Test
    void probabilities() {
        int[] even = IntStream.range(0, 89).map(i -> 2 * i).toArray();
        Classifier<String> model = Knn.classifier()
                .use(new Choice(7, Scaling.STANDARD, Weighting.UNIFORM))
                .fit(
                        Vectors.of(WINE.rows()).select(even),
                        IntStream.of(even).mapToObj(WINE.targets()::get).toList());
        JsonNode rows = expected.get("wine_probabilities_of_odd_rows_trained_on_even_rows_k7_uniform");
        assertThat(rows).hasSize(89);
        for (int i = 0; i < rows.size(); i++) {
            assertThat(model.probabilities(WINE.rows()[2 * i + 1]).values().stream()
                            .mapToDouble(p -> p)
                            .toArray())
                    .containsExactly(numbers(rows.get(i)), within(1e-12));
        }
    }

    @Test
    void distancesBehindAPrediction() {
        Map<String, Metric> metrics = Map.of(
                "euclidean", Metric.EUCLIDEAN,
                "cityblock", Metric.MANHATTAN,
                "chebyshev", Metric.CHEBYSHEV,
                "cosine", Metric.COSINE,
                "minkowski", Metric.minkowski(3));
        metrics.forEach((name, metric) -> {
            double[] distances = new double[5];
            Knn.classifier()
                    .use(new Choice(5, Scaling.NONE, Weighting.UNIFORM))
                    .metric(metric)
                    .fit(Vectors.of(WINE.rows()).slice(1, 6), WINE.targets().subList(1, 6))
                    .explain(WINE.rows()[0])
                    .neighbors()
                    .forEach(near -> distances[(int) near.id()] = near.distance());
            JsonNode wanted = expected.get("wine_unscaled_distances_from_row_0_to_rows_1_to_5")
                    .get(name);
            assertThat(distances).containsExactly(numbers(wanted), within(1e-10));
        });
    }

    @Test
    void trainingAndValidatedAccuracyOnQuadrants() {
        Evaluation evaluation = Knn.classifier()
                .k(1, 3, 9, 27, 81, 243)
                .scale(Scaling.NONE)
                .weights(Weighting.UNIFORM)
                .folds(IN_ORDER)
                .evaluate(SampleData.csv("quadrants.csv").classes());
        assertThat(evaluation.trainingScores().stream()
                        .mapToDouble(score -> score)
                        .toArray())
                .containsExactly(new double[] {1, 0.8700, 0.8267, 0.8267, 0.8050, 0.7033}, within(5e-5));
        assertThat(evaluation.validation().curve().stream()
                        .mapToDouble(trial -> trial.score().mean())
                        .toArray())
                .containsExactly(new double[] {0.7317, 0.7767, 0.7950, 0.7933, 0.7783, 0.5317}, within(5e-5));
        assertThat(evaluation.validation().rivals().stream()
                        .map(trial -> trial.choice().k()))
                .contains(27)
                .doesNotContain(1, 9, 243);
    }
}
