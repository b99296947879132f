package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static dev.kith.learn.SampleData.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class PredictionTest {
    private static final Knn.ForClasses CLASSES =
            Knn.classifier().scale(Scaling.NONE).weights(Weighting.UNIFORM);
    private static final Knn.ForValues VALUES =
            Knn.regressor().scale(Scaling.NONE).weights(Weighting.UNIFORM);

    @Test
    void votesAndMeans() {
        Classifier<Integer> classifier = CLASSES.k(3).fit(line(1, 2, 3, 9), new int[] {1, 0, 1, 0});
        assertThat(classifier.predict(at(0))).isEqualTo(1);
        assertThat(classifier.probabilities(at(0))).isEqualTo(Map.of(0, 1 / 3.0, 1, 2 / 3.0));
        assertThat(VALUES.k(3).fit(line(1, 2, 3, 9), at(8, 10, 15, 99)).predict(at(0)))
                .isEqualTo(11);
    }

    @Test
    void aSplitVoteDoesNotFollowTheNames() {
        Classifier<String> model = CLASSES.k(2).fit(line(1, 3), new String[] {"zebra", "ant"});
        assertThat(model.predict(at(0))).isEqualTo("zebra");
        assertThat(model.probabilities(at(0))).isEqualTo(Map.of("ant", 0.5, "zebra", 0.5));
    }

    @Test
    void distanceZeroUnderEveryScaling() {
        for (Scaling scaling : Scaling.values()) {
            Regressor model = Knn.regressor()
                    .use(new Choice(3, scaling, Weighting.DISTANCE))
                    .fit(Vectors.of(new float[] {2, 2, 5}, 1), at(10, 30, 99));
            assertThat(model.predict(at(2))).isEqualTo(20);
            assertThat(model.predictAll(line(2)).getFirst().value()).isEqualTo(20);
        }
    }

    @Test
    void anEmptyRadiusIsExplicitAndTheBatchFinishes() {
        Regressor model = Knn.regressor().radius(0.6).fit(line(0, 1), at(7, 8));
        List<ValuePrediction> predictions = model.predictAll(line(0.5, 50, 0.5));
        assertThat(predictions).extracting(Prediction::isEmpty).containsExactly(false, true, false);
        assertThat(predictions.getFirst().value()).isEqualTo(7.5);
        assertThatThrownBy(() -> model.predict(at(50))).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void explainsByTheRowsOfTheDataEvenWhenSomeAreLeftOut() {
        Classifier<String> model =
                CLASSES.k(2).weights(Weighting.DISTANCE).fit(line(0, 1, 3, 8), Arrays.asList(null, "a", "b", "a"));
        assertThat(model.size()).isEqualTo(3);
        assertThat(model.explain(at(0)).neighbors())
                .containsExactly(new Evidence<>(1, 1, 0.75, "a"), new Evidence<>(2, 3, 0.25, "b"));
    }

    @Test
    void rowWeightsAndBalancedClasses() {
        Inputs inputs = Inputs.of(line(1, 2, 3, 7, 8));
        Labels<String> labels = Labels.of(List.of("rare", "common", "common", "common", "common"));
        assertThat(CLASSES.k(3).fit(inputs, labels).predict(at(0))).isEqualTo("common");
        assertThat(CLASSES.k(3).balanced().fit(inputs, labels).probabilities(at(0)))
                .isEqualTo(Map.of("rare", 2 / 3.0, "common", 1 / 3.0));
        assertThat(CLASSES.k(3).fit(inputs, labels, at(6, 0, 1, 1, 1)).probabilities(at(0)))
                .isEqualTo(Map.of("rare", 0.75, "common", 0.25));
    }

    @Test
    void aUsersOwnWeights() {
        Regressor model =
                VALUES.k(2).weights(Weighting.custom("square", d -> d * d)).fit(line(1, 2), at(0, 10));
        assertThat(model.predict(at(0))).isEqualTo(8);
    }

    @Test
    void severalTargets() {
        Values targets = Values.of(List.of("a", "b"), List.of(at(1, 3, 5, 50), at(10, 10, Double.NaN, 0)));
        Regressor model = VALUES.k(2).fit(Dataset.of(line(0, 1, 0.5, 9), targets));
        assertThat(model.explain(at(0.4)).means()).containsExactly(new Mean(2, 1), new Mean(10, 0));
        assertThatThrownBy(() -> model.predict(at(0))).hasMessageContaining("2 targets");
    }

    @Test
    void defaultsWorkOnTheSmallestData() {
        assertThat(Knn.classifier().fit(line(1), List.of("a")).predict(at(5))).isEqualTo("a");
        assertThat(Knn.classifier().fit(line(1, 4), List.of("a", "b")).predict(at(5)))
                .isEqualTo("b");
        assertThat(VALUES.k(10).fit(line(1, 4), at(2, 4)).predict(at(0))).isEqualTo(3);
        assertThat(Knn.regressor().fit(line(1, 4), at(2, 4)).predictAll(Vectors.of(new double[0][])))
                .isEmpty();
    }

    @Test
    void haversineIsNeverScaled() {
        Classifier<String> model = CLASSES.k(1)
                .scale(Scaling.STANDARD)
                .metric(Metric.HAVERSINE)
                .fit(Vectors.of(at(0, 179.9, 0, 170), 2), List.of("near", "far"));
        assertThat(model.explain(at(0, -179.9)).neighbors().getFirst().distance())
                .isCloseTo(22_239, within(1.0));
    }

    @Test
    void badValuesAreRefusedAtTheirOwnRowWhateverTheFold() {
        List<String> labels = List.of("a", "b", "a", "b");
        assertThatThrownBy(() -> Knn.classifier().fit(line(0, Double.NaN, 2, Double.NEGATIVE_INFINITY), labels))
                .isInstanceOf(BadValueException.class)
                .hasMessage("row 3, column 0: -Infinity is not a finite number");
        assertThatThrownBy(() -> Knn.classifier()
                        .metric(Metric.HAVERSINE)
                        .fit(Vectors.of(at(0, 0, 1, 1, 2, 2, 95, 3), 2), labels))
                .hasMessageStartingWith("row 3, column 0: the latitude");
        assertThatThrownBy(() -> CLASSES.fit(line(0, 1, 2, 3), labels).predict(at(1, 2)))
                .hasMessageContaining("2 columns of numbers");
        assertThatThrownBy(() -> CLASSES.fit(line(0, 1), labels)).hasMessage("there are 4 targets for 2 rows");
        assertThatThrownBy(() -> VALUES.fit(line(0), at(Double.NaN))).hasMessageContaining("no row with a target");
    }
}
