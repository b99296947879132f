package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricGeometryTest {
    @ParameterizedTest
    @ValueSource(strings = {"euclidean", "manhattan", "chebyshev", "minkowski:2.7", "cosine", "haversine"})
    void placesAreAsFarApartAsTheSeparationSays(String name) {
        Metric metric = Metric.parse(name);
        MetricGeometry geometry = metric.geometry();
        SplittableRandom random = new SplittableRandom(1);
        for (int pair = 0; pair < 100; pair++) {
            double[] one = random.doubles(2, -90, 90).toArray();
            double[] other = random.doubles(2, -90, 90).toArray();
            double distance = metric.distance(one, other);
            assertThat(geometry.between().distance(geometry.place(one), geometry.place(other)))
                    .isCloseTo(geometry.separation(distance), within(1e-9))
                    .isLessThan(geometry.reach(distance));
        }
    }

    @Test
    void otherMetricsRuleNothingOut() {
        assertThat(Metric.DOT.geometry()).isEqualTo(MetricGeometry.NONE);
        assertThat(Metric.HAMMING.geometry()).isEqualTo(MetricGeometry.NONE);
        assertThat(Metric.custom("minkowski:3", (_, _) -> 0).geometry()).isEqualTo(MetricGeometry.NONE);
        assertThat(MetricGeometry.NONE.reach(0)).isInfinite();
    }
}
