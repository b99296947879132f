package dev.kith.internal.ivf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class UnevenSpreadsTest {
    private static final int ROWS = 12_000;
    private static final int QUERIES = 100;
    private static final int COLUMNS = 48;
    private static final int K = 10;

    /** Mostly flat patches, and a few with strong edges: residuals of very different lengths. */
    @Test
    void productCodesResolveRowsOfVeryDifferentSpreads() {
        Random random = new Random(3);
        double[][] all = new double[ROWS + QUERIES][COLUMNS];
        for (double[] row : all) {
            double brightness = 255 * random.nextDouble();
            double contrast = Math.exp(1.5 * random.nextGaussian());
            Arrays.setAll(row, _ -> brightness + contrast * random.nextGaussian());
        }
        double[][] rows = Arrays.copyOf(all, ROWS);
        double[][] queries = Arrays.copyOfRange(all, ROWS, all.length);
        Index index = Index.builder().method(Method.pq()).build(Vectors.of(rows));
        assertThat(recall(index, rows, queries)).isGreaterThan(0.9);
        assertThat(index.cost(Vectors.of(queries), Query.nearest(K)).trueDistances())
                .isLessThan(ROWS / 50.0);
    }

    private static double recall(Index index, double[][] rows, double[][] queries) {
        double found = 0;
        for (double[] query : queries) {
            double[] squares =
                    Arrays.stream(rows).mapToDouble(row -> square(query, row)).toArray();
            double[] sorted = squares.clone();
            Arrays.sort(sorted);
            Neighbors near = index.search(query, K);
            found += Arrays.stream(near.ids())
                    .filter(id -> squares[(int) id] <= sorted[K - 1])
                    .count();
        }
        return found / (K * queries.length);
    }

    private static double square(double[] left, double[] right) {
        double square = 0;
        for (int i = 0; i < left.length; i++) {
            square += (left[i] - right[i]) * (left[i] - right[i]);
        }
        return square;
    }
}
