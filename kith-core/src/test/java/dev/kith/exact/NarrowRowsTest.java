package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows smaller than floats stay so, and give the answers of the same values in floats. */
@Tag("kernels")
class NarrowRowsTest {
    @ParameterizedTest
    @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8", "BIT"})
    void everyMetricGivesTheDistancesOfFloats(Precision precision) {
        for (Oracle oracle : Oracle.ALL) {
            Metric metric = oracle.metric();
            for (int dimensions : metric.equals(Metric.HAVERSINE) ? List.of(2) : List.of(1, 7, 16, 43, 130)) {
                Vectors rows = random(70, dimensions, precision, 1);
                double[] other =
                        Cloud.NORMAL.make(1, dimensions, Precision.DOUBLE, 2).row(0);
                for (double[] query : List.of(other, rows.row(3))) {
                    assertThat(metric.distances(query, rows))
                            .isEqualTo(metric.distances(query, rows.to(Precision.FLOAT)));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
    void everyMethodGivesTheAnswersOfFloats(Precision precision, @TempDir Path folder) throws IOException {
        for (String name : List.of("scan", "kd-tree", "ball-tree", "hnsw", "ivf", "pq", "lsh")) {
            for (Metric metric : List.of(Metric.EUCLIDEAN, precision.bits() == 8 ? Metric.COSINE : Metric.MANHATTAN)) {
                Method method = Method.parse(name);
                if (method.supports(metric)) {
                    int dimensions = name.equals("kd-tree") ? 3 : 20;
                    Vectors rows = random(300, dimensions, precision, 1);
                    Vectors queries = random(name.equals("kd-tree") ? 400 : 10, dimensions, precision, 2);
                    Index.Builder builder = Index.builder().metric(metric).method(method);
                    Index narrow = builder.build(rows);
                    Index floats = builder.build(rows.to(Precision.FLOAT));
                    assertThat(narrow.searchAll(queries, 5)).as(name).isEqualTo(floats.searchAll(queries, 5));
                    assertThat(narrow.search(queries.row(0), 5)).isEqualTo(floats.search(queries.row(0), 5));
                    assertThat(narrow.vectors().segment().mismatch(rows.segment()))
                            .isNegative();
                    if (metric.equals(Metric.EUCLIDEAN)) {
                        long saved =
                                rows.size() * (Precision.FLOAT.rowBytes(dimensions) - precision.rowBytes(dimensions));
                        assertThat(Reopened.check(floats, queries, folder) - Reopened.check(narrow, queries, folder))
                                .as(name)
                                .isGreaterThan(saved / 2);
                    }
                }
            }
        }
    }

    @Test
    void aBatchWidensSeveralBlocks() {
        Vectors rows = random(700, 130, Precision.UINT8, 1);
        ContractTest.check(Metric.MANHATTAN, rows, rows.slice(0, 3), List.of(Method.scan()));
    }

    private static Vectors random(int size, int dimensions, Precision precision, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Vectors.generate(
                size,
                dimensions,
                precision,
                (_, point) -> Arrays.setAll(point, column -> switch (precision) {
                    case BIT -> random.nextInt(2);
                    case UINT8 -> random.nextInt(column == 0 ? 90 : 256);
                    case INT8 -> column == 0 ? random.nextInt(-90, 90) : random.nextInt(-128, 128);
                    default -> random.nextGaussian();
                }));
    }
}
