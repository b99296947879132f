package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static dev.kith.learn.SampleData.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** No prediction depends on the order of the training rows. */
class TiesTest {
    private static final Knn.ForValues PLAIN =
            Knn.regressor().scale(Scaling.NONE).weights(Weighting.UNIFORM);

    @Property(tries = 40, seed = "1")
    void rowsAtTheLastDistanceShareThePlacesLeft(@ForAll long seed) {
        Random random = new Random(seed);
        double[] xs =
                random.ints(60, 0, 1 + random.nextInt(30)).asDoubleStream().toArray();
        double[] ys = random.doubles(60).toArray();
        int k = 1 + random.nextInt(20);
        double[] queries =
                random.ints(10, 0, 60).mapToDouble(half -> half / 2.0).toArray();
        Regressor model = PLAIN.k(k).fit(line(xs), ys);
        List<ValuePrediction> batch = model.predictAll(line(queries));
        for (int i = 0; i < queries.length; i++) {
            double expected = SampleData.naiveMean(xs, ys, _ -> true, queries[i], k);
            assertThat(model.predict(at(queries[i]))).isCloseTo(expected, within(1e-12));
            assertThat(batch.get(i).value()).isCloseTo(expected, within(1e-12));
            assertThat(batch.get(i).neighbors().stream()
                            .mapToDouble(near -> near.weight() * near.target().getFirst())
                            .sum())
                    .isCloseTo(expected, within(1e-12));
        }
    }

    @Test
    void aTieAmongManyDistinctPointsIsFoundWhole() {
        int size = 300;
        Vectors axes = Vectors.generate(
                size, size, Precision.FLOAT, (row, point) -> Arrays.setAll(point, column -> column == row ? 1 : 0));
        Regressor model =
                PLAIN.k(2).fit(axes, IntStream.range(0, size).asDoubleStream().toArray());
        assertThat(model.predict(new double[size])).isCloseTo(149.5, within(1e-9));
        assertThat(model.predictAll(Vectors.of(new float[size], size))
                        .getFirst()
                        .value())
                .isCloseTo(149.5, within(1e-9));
    }

    @Test
    void distancesThatDifferByRoundingTie() {
        assertThat(PLAIN.k(1).fit(line(0.1, 0.3), at(0, 10)).predict(at(0.2))).isEqualTo(5);
    }

    @Test
    void equalRowsAreSearchedAsOnePoint() {
        AtomicInteger distances = new AtomicInteger();
        Metric counting = Metric.custom(
                "counting", (one, other) -> distances.incrementAndGet() * 0 + Math.abs(one[0] - other[0]));
        double[] xs = IntStream.range(0, 50_000).mapToDouble(row -> row % 25).toArray();
        Regressor model = PLAIN.k(5).metric(counting).threads(1).fit(line(xs), xs);
        assertThat(model.predict(at(7.1))).isEqualTo(7);
        assertThat(distances).hasValueLessThan(200);
    }

    @Test
    void aTunedModelAndItsScoreAreTheSameInAnyOrder() {
        Random random = new Random(2);
        Vectors numbers =
                Vectors.generate(200, 2, Precision.DOUBLE, (_, point) -> Arrays.setAll(point, _ -> random.nextInt(6)));
        Inputs inputs = Inputs.of(numbers)
                .withText(
                        "t", random.ints(200, 0, 3).mapToObj(code -> "c" + code).toList());
        Dataset data = Dataset.of(
                inputs,
                Labels.of(IntStream.range(0, 200)
                        .mapToObj(row -> numbers.get(row, 0) + 2 * random.nextGaussian() > 2)
                        .toList()));
        Evaluation one = Knn.classifier().threads(1).evaluate(data);
        Evaluation other = Knn.classifier().threads(3).evaluate(data.select(RandomDraws.permutation(200, random)));
        assertThat(other.assessment().score(Measure.BRIER))
                .isEqualTo(one.assessment().score(Measure.BRIER));
        assertThat(other.validation())
                .isEqualTo(one.validation())
                .isEqualTo(Knn.classifier().validate(data));
        assertThat(probabilities(other, inputs)).containsExactly(probabilities(one, inputs), within(1e-12));
    }

    @Test
    void yourOwnSearchCanShareTiesToo() {
        Neighbors near = Neighbors.of(new long[] {0, 1, 2, 3}, at(1, 2, 2, 3));
        assertThat(Ties.shares(near, 2)).containsExactly(1, 0.5, 0.5, 0);
        assertThat(Ties.shares(near, 3, at(2, 3, 1, 5))).containsExactly(2, 0.75, 0.25, 0);
        assertThat(Ties.isComplete(near, 2, 4)).isTrue();
        assertThat(Ties.isComplete(near.without(3, 3), 2, 3)).isFalse();
        assertThat(Vote.of(near, new int[] {0, 2, 1, 0}, 3, Weighting.UNIFORM, at(0, 1, 1, 0))
                        .winner())
                .isEqualTo(1);
    }

    private static double[] probabilities(Evaluation evaluation, Inputs inputs) {
        return evaluation.model().predictAll(inputs).stream()
                .mapToDouble(each -> ((LabelPrediction<?>) each).vote().probability(0))
                .toArray();
    }
}
