package dev.kith.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Neighbors;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class VoteTest {
    private static Neighbors at(double... distances) {
        return Neighbors.of(LongStream.range(0, distances.length).toArray(), distances);
    }

    @Test
    void theMajorityWinsAndTargetsAreAveraged() {
        Vote vote = Vote.of(at(1, 2, 3), new int[] {1, 0, 1}, 2, Weighting.UNIFORM);
        assertThat(vote.winner()).isEqualTo(1);
        assertThat(vote.probabilities()).containsExactly(1 / 3.0, 2 / 3.0);

        Mean mean = Mean.of(at(1, 2, 3), new double[] {8, 10, 15}, Weighting.UNIFORM);
        assertThat(mean.value()).isEqualTo(11);
        assertThat(mean.spread()).isCloseTo(Math.sqrt(26 / 3.0), within(1e-12));
    }

    @Test
    void aTieGoesToTheTiedClassWithTheNearestMember() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            int[] classes = random.ints(1 + random.nextInt(9), 0, 4).toArray();
            int[] counts = new int[4];
            IntStream.of(classes).forEach(label -> counts[label]++);
            int most = IntStream.of(counts).max().orElseThrow();
            int expected = IntStream.of(classes)
                    .filter(label -> counts[label] == most)
                    .findFirst()
                    .orElseThrow();
            Neighbors near =
                    at(IntStream.range(0, classes.length).asDoubleStream().toArray());
            assertThat(Vote.of(near, classes, 4, Weighting.UNIFORM).winner()).isEqualTo(expected);
        }
    }

    @Test
    void roundingDoesNotBreakATie() {
        Vote vote = Vote.of(at(1, 2, 3), new int[] {0, 1, 1}, 2, Weighting.UNIFORM, new double[] {0.3, 0.1, 0.2});
        assertThat(vote.winner()).isZero();
    }

    @Test
    void neighboursAtDistanceZeroShareAllTheWeight() {
        assertThat(Mean.of(at(0, 0, 3), new double[] {10, 30, 99}, Weighting.DISTANCE)
                        .value())
                .isEqualTo(20);
    }

    @Test
    void aWeightlessRowAtDistanceZeroDoesNotSilenceTheRest() {
        Mean mean = Mean.of(at(0, 1, 3), new double[] {99, 4, 8}, Weighting.DISTANCE, new double[] {0, 1, 1});
        assertThat(mean.value()).isCloseTo(5, within(1e-12));
    }

    @Test
    void tinyDistancesDoNotOverflow() {
        Vote vote = Vote.of(at(1e-320, 3e-320), new int[] {0, 1}, 2, Weighting.DISTANCE);
        assertThat(vote.probability(0)).isCloseTo(0.75, within(1e-3));
    }

    @Test
    void noNeighboursGiveNoPrediction() {
        Vote vote = Vote.of(at(), new int[0], 2, Weighting.DISTANCE);
        assertThat(vote.isEmpty()).isTrue();
        assertThatThrownBy(vote::winner).isInstanceOf(NoSuchElementException.class);
        assertThat(Mean.of(at(), new double[0], Weighting.UNIFORM).isEmpty()).isTrue();
    }

    @Test
    void badWeightsAreRefused() {
        assertThatThrownBy(() -> Mean.of(at(1), new double[] {1}, Weighting.custom("mine", distance -> -distance)))
                .hasMessageContaining("mine gave the weight -1.0");
        assertThatThrownBy(() -> Mean.of(at(-1), new double[] {1}, Weighting.DISTANCE))
                .hasMessageContaining("at least 0");
    }
}
