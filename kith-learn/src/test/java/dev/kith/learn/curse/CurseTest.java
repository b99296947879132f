package dev.kith.learn.curse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurseTest {
    @Test
    void normalPointsFollowTheTheory() {
        List<Concentration> results = new Curse(List.of(1, 2, 50), 20_000, 10, 0).concentration();
        for (Concentration result : results) {
            assertThat(result.squaredMean()).isCloseTo(2.0 * result.dimensions(), withinPercentage(3));
            assertThat(result.squaredVariance()).isCloseTo(8.0 * result.dimensions(), withinPercentage(10));
            assertThat(result.spread()).isCloseTo(result.expectedSpread(), withinPercentage(2));
        }
        // The half-normal and the Rayleigh distribution.
        assertThat(results.get(0).expectedSpread()).isCloseTo(Math.sqrt(Math.PI / 2 - 1), within(1e-12));
        assertThat(results.get(1).expectedSpread()).isCloseTo(Math.sqrt(4 / Math.PI - 1), within(1e-12));
    }

    @Test
    void theRowsNeededPassTheRangeOfADouble() {
        Curse curse = new Curse(List.of(1, 3, 1000), 100, 10, 0);
        assertThat(curse.cubes(0.1))
                .extracting(Cube::rowsNeeded)
                .usingElementComparator(BigDecimal::compareTo)
                .containsExactly(new BigDecimal("100"), new BigDecimal("10000"), new BigDecimal("1e1001"));
        assertThat(curse.cubes(0.3).get(1).rowsNeeded()).isEqualByComparingTo("371");
    }

    @Test
    void noiseColumnsLowerTheAccuracy() {
        List<Dilution> results = new Curse(List.of(1, 100, 1000), 500, 10, 0).dilution();
        assertThat(results.get(0).accuracy()).isCloseTo(Dilution.BEST_ACCURACY, within(0.03));
        assertThat(results.get(1).accuracy()).isLessThan(results.get(0).accuracy() - 0.03);
        assertThat(results.get(2).accuracy()).isBetween(0.5, results.get(1).accuracy() - 0.1);
    }

    @Test
    void theVarianceIsTheNoiseTermAndTheBiasGrows() {
        List<Tradeoff> results = new Curse(List.of(1, 20), 1000, 10, 0).tradeoff();
        assertThat(results)
                .hasSize(18)
                .allSatisfy(result -> assertThat(result.variance()).isCloseTo(0.25 / result.k(), withinPercentage(30)));
        assertThat(results.get(0).squaredBias()).isLessThan(1e-4);
        assertThat(results.get(8).squaredBias()).isGreaterThan(0.05);
        assertThat(results.get(9).squaredBias()).isGreaterThan(0.3);
    }

    @Test
    void aDimensionsFiguresDependOnlyOnTheSeed() {
        Concentration alone = new Curse(List.of(5), 100, 3, 7).concentration().getFirst();
        assertThat(new Curse(List.of(5, 2), 100, 3, 7).concentration().getLast())
                .isEqualTo(alone);
        assertThat(new Curse(List.of(5), 100, 3, 8).concentration().getFirst()).isNotEqualTo(alone);
    }

    @Test
    void refusesSettingsPastItsLimits() {
        assertThatThrownBy(() -> new Curse(List.of(0), 100, 3, 0)).hasMessageContaining("dimensions must be from 1");
        assertThatThrownBy(() -> new Curse(List.of(2), 100, 101, 0))
                .hasMessageContaining("k must be from 1 to the 100 rows");
        assertThatThrownBy(() -> new Curse(List.of(1000), 1_000_000, 3, 0)).hasMessageContaining("limit");
    }
}
