package dev.kith.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Vectors;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdviceTest {
    private static final Standing SCAN = standing("scan", 1, 1000, 2000, 1);

    @Test
    void theFastestMethodThatMeetsTheTargetWins() {
        Advice advice = advise(
                SCAN,
                standing("ivf", 0.96, 10_000, 200, 10),
                standing("hnsw", 0.95, 8000, 100, 20),
                standing("lsh", 0.94, 90_000, 10, 1));
        assertThat(advice.options()).isEqualTo("--metric cosine --method ivf --recall 0.95");
        assertThat(advice.reasons())
                .contains("96% of the true", "10 times as fast as scan", "about 10,000 queries", "hnsw is 2 times");
    }

    @Test
    void exactSearchWinsUnlessTheGainIsWorthIt() {
        assertThat(advise(SCAN, standing("ivf", 0.96, 1400, 1900, 10)).options())
                .isEqualTo("--metric cosine --method scan");
        assertThat(advise(SCAN, standing("kd-tree", 1, 1e6, 2, 1), standing("ivf", 0.96, 1e7, 1, 10))
                        .headline())
                .isEqualTo("Use exact search, by kd-tree");
    }

    private static Advice advise(Standing... standings) {
        Vectors row = Vectors.of(new double[] {1}, 1);
        return Advice.of(List.of(standings), new Workload(row, row, Metric.COSINE, 1, new double[1], "", null), 0.95);
    }

    private static Standing standing(String method, double recall, double throughput, double micros, double build) {
        Standing.Point point = new Standing.Point(1, recall, Double.NaN, throughput);
        return new Standing(
                Method.parse(method), build, 1, List.of(point), point, new Stopwatch.Latency(micros, micros));
    }
}
