package dev.kith.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResidualCodesTest {
    /** An odd number of panels, the last of them not full. */
    private static final int ROWS = 75;

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 16, 17, 100, 784})
    void estimatesAreWithinRoundingAndTheSameInATileAsAlone(int dimensions) {
        CodeLayout layout = CodeLayout.of(dimensions);
        float[] points = points(layout, dimensions);
        float[] origin = layout.newPoints(1);
        ResidualCodes codes = ResidualCodes.encode(
                PointSource.of(points, layout), origin, Grouping.of(new int[ROWS], ROWS, 1), Workers.ONE);
        ListScorer scorer = codes.scorer();
        int[] queries = IntStream.range(0, 11).toArray();
        float[][] together = new float[queries.length][];
        scorer.scan(
                0,
                points,
                queries,
                0,
                queries.length,
                (query, estimates) -> together[query] = Arrays.copyOf(estimates.squares, estimates.count));

        for (int query : queries) {
            scorer.scan(
                    0,
                    points,
                    queries,
                    query,
                    query + 1,
                    (_, alone) -> assertThat(alone.squares).startsWith(together[query]));
            for (int row = 0; row < ROWS; row++) {
                // Rounding moves a coordinate by at most half a unit, and a code is at least 31 units long.
                double lengths = distance(points, query, origin, 0, origin.length)
                        + distance(points, row, origin, 0, origin.length);
                double error = lengths * (Math.min(0.25, Math.sqrt(dimensions) / 2 / 31) + 1e-3);
                assertThat(scorer.row(row)).isEqualTo(row);
                assertThat(Math.sqrt(together[query][row]))
                        .isCloseTo(distance(points, query, points, row, layout.stride()), within(error));
            }
            assertThat(Arrays.copyOfRange(together[query], ROWS, 96)).containsOnly(Float.POSITIVE_INFINITY);
        }
    }

    /** Among them are constant points, opposite points and single spikes, whose products reach the ends of a field. */
    private static float[] points(CodeLayout layout, int dimensions) {
        Random random = new Random(dimensions);
        float[] points = layout.newPoints(ROWS);
        for (int row = 0; row < ROWS; row++) {
            for (int i = 0; i < dimensions; i++) {
                points[row * layout.stride() + i] = switch (row % 6) {
                    case 0 -> row;
                    case 1 -> -row;
                    case 2 -> i == row % dimensions ? 1e4f : 0;
                    case 3 -> -points[(row - 1) * layout.stride() + i];
                    default -> (float) random.nextGaussian();
                };
            }
        }
        return points;
    }

    private static double distance(float[] lefts, int left, float[] rights, int right, int stride) {
        return Math.sqrt(IntStream.range(0, stride)
                .mapToDouble(i -> Math.pow((double) lefts[left * stride + i] - rights[right * stride + i], 2))
                .sum());
    }
}
