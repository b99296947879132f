package dev.kith.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.internal.kernel.Packing;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PackedFilterTest {
    private static final int ROWS = 77;
    private static final int QUERIES = 7;

    @ParameterizedTest
    @EnumSource(Packing.class)
    void everyRowWithinReachPassesAndFewOthers(Packing packing) {
        assumeTrue(PackedFilter.suits(packing, 1));
        SplittableRandom random = new SplittableRandom(1);
        int served = 0;
        int passed = 0;
        for (int round = 0; round < 60; round++) {
            int axes = 1 + random.nextInt(40);
            int stride = CodeLayout.of(axes).stride();
            double size = Math.scalb(1.0, random.nextInt(-20, 20));
            float[] rows = points(random, ROWS, axes, size, round % 3 == 0);
            float[] queries = points(random, QUERIES, axes, size * random.nextDouble(0.25, 4), round % 3 == 0);
            // The opposite of the longest product overflows its field the most.
            for (int axis = 0; axis < axes; axis++) {
                rows[stride + axis] = -rows[axis];
                queries[axis] = rows[axis];
            }
            double[][] distances = new double[QUERIES][];
            double[] reaches = new double[QUERIES];
            for (int query = 0; query < QUERIES; query++) {
                distances[query] = distances(rows, queries, query, stride);
                reaches[query] = Arrays.stream(distances[query]).sorted().toArray()[2];
            }
            PackedFilter filter = new PackedFilter(packing, axes, ROWS, 8);
            filter.setQueries(queries, QUERIES);
            filter.setRows(rows, ROWS);

            if (filter.filter(0, QUERIES, reaches, Integer.MAX_VALUE)) {
                served++;
                for (int query = 0; query < QUERIES; query++) {
                    double[] own = distances[query];
                    double reach = reaches[query];
                    assertThat(Arrays.copyOf(filter.passed(query), filter.count(query)))
                            .doesNotHaveDuplicates()
                            .contains(IntStream.range(0, ROWS)
                                    .filter(row -> own[row] <= reach)
                                    .toArray());
                    passed += filter.count(query);
                }
                assertThat(filter.filter(0, QUERIES, reaches, QUERIES)).isFalse();
            }
        }
        assertThat(served).isGreaterThan(20);
        assertThat(passed).isLessThan(served * QUERIES * ROWS / 3);
    }

    /** Normal values, or only their signs, which all round the same way. */
    private static float[] points(SplittableRandom random, int count, int axes, double size, boolean signs) {
        int stride = CodeLayout.of(axes).stride();
        float[] points = new float[count * stride];
        for (int i = 0; i < points.length; i++) {
            double value = random.nextGaussian();
            points[i] = i % stride < axes ? (float) (size * (signs ? Math.signum(value) : value)) : 0;
        }
        return points;
    }

    private static double[] distances(float[] rows, float[] queries, int query, int stride) {
        double[] distances = new double[ROWS];
        for (int i = 0; i < rows.length; i++) {
            distances[i / stride] =
                    Math.hypot(distances[i / stride], (double) rows[i] - queries[query * stride + i % stride]);
        }
        return distances;
    }
}
