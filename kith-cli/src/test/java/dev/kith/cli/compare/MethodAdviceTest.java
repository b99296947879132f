package dev.kith.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.compare.MethodResult;
import dev.kith.learn.compare.SearchWorkload;
import java.util.List;
import org.junit.jupiter.api.Test;

class MethodAdviceTest {
    private static final MethodResult SCAN = standing("scan", 1, 1000, 2000, 1);

    @Test
    void theFastestMethodThatMeetsTheTargetWins() {
        MethodAdvice advice = advise(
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

    private static MethodAdvice advise(MethodResult... standings) {
        Vectors row = Vectors.of(new double[] {1}, 1);
        return MethodAdvice.of(
                List.of(standings),
                SearchWorkload.of(row, row, 1, Index.builder().metric(Metric.COSINE)),
                0.95);
    }

    private static MethodResult standing(String method, double recall, double throughput, double micros, double build) {
        MethodResult.Point point = new MethodResult.Point(1, recall, Double.NaN, throughput);
        return new MethodResult(
                Method.parse(method), build, 1, List.of(point), point, new MethodResult.Latency(micros, micros));
    }
}
