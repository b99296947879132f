package dev.kith.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Vectors;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScoreIntervalTest {
    private static final Learner<?> PLAIN =
            Knn.learner().k(7).scale(Scaling.NONE).weights(Weighting.UNIFORM).threads(1);

    /** A noisy target of two columns, as a number or as a class of one row in five. */
    private static Dataset noisy(Random random, int size, boolean classes) {
        double[][] rows = SampleData.normal(random, size, 2);
        double[] values = Stream.of(rows)
                .mapToDouble(row -> row[0] + random.nextGaussian())
                .toArray();
        return Dataset.of(
                Vectors.of(rows),
                classes
                        ? Labels.of(DoubleStream.of(values)
                                .mapToObj(value -> value > 1.2)
                                .toList())
                        : Values.of(values));
    }

    @Test
    void holdsTheScoreOfNewRowsAbout19TimesIn20() {
        for (Measure measure : List.of(Measure.ACCURACY, Measure.R2)) {
            Random random = new Random(1);
            int held = 0;
            for (int trial = 0; trial < 200; trial++) {
                Evaluation evaluation = PLAIN.evaluate(noisy(random, 200, measure == Measure.ACCURACY));
                Score fresh = evaluation
                        .assessment(noisy(random, 60, measure == Measure.ACCURACY))
                        .score();
                held += evaluation.assessment().interval(measure, 60).contains(fresh.mean()) ? 1 : 0;
            }
            assertThat(held).as("%s", measure).isBetween(182, 198);
        }
    }

    @Test
    void copiesOfTheRowsDoNotNarrowIt() {
        Dataset once = noisy(new Random(2), 300, false);
        Dataset repeated =
                once.select(IntStream.range(0, 2700).map(row -> row % 300).toArray());
        ScoreInterval plain = PLAIN.k(1).assess(once).interval(Measure.MAE, Integer.MAX_VALUE);
        ScoreInterval copied = PLAIN.k(1).assess(repeated).interval(Measure.MAE, Integer.MAX_VALUE);
        assertThat((copied.high() - copied.low()) / (plain.high() - plain.low()))
                .isCloseTo(1, within(0.45));
    }

    @Test
    void aPerfectScoreOnFewRowsLeavesRoomForMistakes() {
        Vectors rows = Vectors.of(
                IntStream.range(0, 40).mapToDouble(row -> row + row % 2 * 1000).toArray(), 1);
        Assessment perfect = PLAIN.assess(Dataset.of(
                rows, Labels.of(IntStream.range(0, 40).mapToObj(row -> row % 2).toList())));
        ScoreInterval interval = perfect.interval(Measure.ACCURACY, Integer.MAX_VALUE);
        assertThat(perfect.score().mean()).isOne();
        // The exact binomial bound is 0.912.
        assertThat(interval.low()).isCloseTo(0.912, within(0.02));
        assertThat(interval.high()).isOne();
    }
}
