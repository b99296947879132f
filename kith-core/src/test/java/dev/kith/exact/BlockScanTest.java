package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A large batch is estimated by matrix products, and must answer as the plain scan of single queries does. */
class BlockScanTest {
    /** Enough of both that floats give way to both kinds of packed codes. */
    private static final int ROWS = 3000;

    private static final int QUERIES = 260;

    @ParameterizedTest
    @EnumSource(Cloud.class)
    void aBatchGivesTheAnswersOfSingleQueries(Cloud cloud) {
        Vectors queries = cloud.make(QUERIES, 18, Precision.FLOAT, 2);
        for (Metric metric : List.of(Metric.EUCLIDEAN, Metric.COSINE, Metric.DOT)) {
            Index plain = Index.builder()
                    .method(Method.scan())
                    .metric(metric)
                    .threads(1)
                    .expectedQueries(1)
                    .build(cloud.make(ROWS, 18, Precision.FLOAT, 1));
            double radius = plain.search(queries.row(0), 4).distance(3);
            for (Query query : List.of(
                    Query.nearest(1),
                    Query.nearest(3).where(id -> id % 3 > 0),
                    Query.within(radius).limit(2))) {
                List<Neighbors> batch = plain.searchAll(queries, query);
                for (int i = 0; i < QUERIES; i += 3) {
                    assertThat(batch.get(i)).isEqualTo(plain.search(queries.row(i), query));
                }
            }
        }
    }

    @Test
    void mostRowsAreRuledOut() {
        Index plain = Index.builder()
                .method(Method.scan())
                .threads(1)
                .expectedQueries(1)
                .build(Cloud.NORMAL.make(ROWS, 18, Precision.FLOAT, 1));
        assertThat(plain.cost(Cloud.NORMAL.make(QUERIES, 18, Precision.FLOAT, 2), Query.nearest(1))
                        .trueDistances())
                .isLessThan(ROWS / 100.0);
    }
}
