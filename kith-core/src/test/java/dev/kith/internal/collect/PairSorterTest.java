package dev.kith.internal.collect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairSorterTest {
    private static final double[] EXTREMES = {
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, -Double.MAX_VALUE, Double.MIN_VALUE
    };

    @Test
    void pairsComeOutByDistanceAndThenByRow() {
        SplittableRandom random = new SplittableRandom(1);
        PairSorter sorter = new PairSorter();
        for (int round = 0; round < 200; round++) {
            int size = 1 + random.nextInt(150);
            int values = 1 + random.nextInt(300);
            double unit = round % 5 == 0 ? Double.MIN_VALUE : 0.1;
            double[] distances = random.ints(size, -values / 2, values)
                    .mapToDouble(i -> i * unit)
                    .toArray();
            if (round % 3 == 0) {
                distances[random.nextInt(size)] = EXTREMES[random.nextInt(EXTREMES.length)];
            }
            int[] rows = IntStream.range(0, size).map(i -> size - 1 - i).toArray();
            int[] sortedRows = new int[size + 1];
            double[] sorted = new double[size + 1];

            sorter.sort(distances, rows, size, sorted, sortedRows, 1);

            int[] expected = IntStream.range(0, size)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> distances[size - 1 - row]))
                    .mapToInt(row -> row)
                    .toArray();
            assertThat(Arrays.copyOfRange(sortedRows, 1, size + 1)).isEqualTo(expected);
            assertThat(Arrays.copyOfRange(sorted, 1, size + 1))
                    .isEqualTo(Arrays.stream(distances).sorted().toArray());
        }
    }
}
