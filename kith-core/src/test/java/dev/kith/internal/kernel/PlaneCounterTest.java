package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.PlaneCounter.BLOCK;
import static dev.kith.internal.kernel.PlaneCounter.STRIP;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
class PlaneCounterTest {
    /** The counts need one, two and three rounds, and end in one carry or two. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5, 16, 17, 100, 140})
    void agreesWithCountingEachRow(int counted) {
        SplittableRandom random = new SplittableRandom(counted);
        PlaneCounter.Layout layout = new PlaneCounter.Layout(BLOCK + 3 * STRIP, 150);
        long[][] bits = new long[layout.planes()][];
        MemorySegment data = Arena.ofAuto().allocate(layout.bytes());
        for (int plane = 0; plane < bits.length; plane++) {
            bits[plane] = random.longs(layout.rows() / Long.SIZE).toArray();
            for (int word = 0; word < bits[plane].length; word++) {
                data.set(Layouts.LONG, layout.offset(word * Long.SIZE, plane), bits[plane][word]);
            }
        }
        int[] planes = IntStream.range(0, counted)
                .map(plane -> 2 * plane + random.nextInt(2))
                .toArray();
        PlaneCounter counter = new PlaneCounter(data, layout, true);

        for (int block = 0; block < layout.blocks(); block++) {
            int[] thresholds = IntStream.range(0, layout.strips(block))
                    .map(strip -> strip % 5 == 0 ? strip % 2 * (counted + 1) : counted / 2 + random.nextInt(-3, 4))
                    .toArray();
            long[] marks = new long[thresholds.length * STRIP / Long.SIZE];
            long[] expected = new long[marks.length];
            for (int i = 0; i < thresholds.length * STRIP; i++) {
                int row = block * BLOCK + i;
                long count = 0;
                for (int plane : planes) {
                    count += ((bits[plane / 2][row / Long.SIZE] >>> row) ^ plane) & 1;
                }
                expected[i / Long.SIZE] |= count >= thresholds[i / STRIP] ? 1L << i : 0;
            }

            var _ = counter.atLeast(block, planes, thresholds, marks);

            assertThat(marks).isEqualTo(expected);
        }
    }
}
