package dev.kith.kernel;

import static dev.kith.kernel.LookupKernel.BLOCK;
import static dev.kith.kernel.LookupKernel.ENTRIES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.store.Memory;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupKernelTest {
    private final Random random = new Random(3);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 128})
    void estimatesAreTheSumsOfThePickedEntries(int pairs) {
        byte[] tables = new byte[2 * pairs * ENTRIES + BLOCK];
        random.nextBytes(tables);
        byte[] codes = new byte[pairs * BLOCK];
        float[] constants = floats(BLOCK);
        float[] expected = new float[BLOCK];
        for (int row = 0; row < BLOCK; row++) {
            int sum = 0;
            for (int subspace = 0; subspace < 2 * pairs; subspace++) {
                int code = random.nextInt(ENTRIES);
                codes[subspace / 2 * BLOCK + LookupKernel.byteOf(row)] |= (byte) (code << (subspace % 2 * 4));
                sum += Byte.toUnsignedInt(tables[subspace * ENTRIES + code]);
            }
            expected[row] = 0.3f * sum + constants[row];
        }
        for (LookupKernel kernel : List.of(LookupKernel.INSTANCE, new ScalarLookup())) {
            int[] sums = new int[BLOCK / 2];
            float[] estimates = new float[BLOCK];
            kernel.sum(Memory.of(codes), 0, pairs, tables, sums);
            long mask = kernel.estimate(sums, 0.3f, Memory.of(constants), 0, 1, expected[5], estimates);
            assertThat(estimates).containsExactly(expected);
            for (int row = 0; row < BLOCK; row++) {
                assertThat(((mask >>> row) & 1) == 1).isEqualTo(expected[row] <= expected[5]);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 16", "5, 2, 16", "3, 7, 256"})
    void theTwinsFillTheSameTables(int subspaces, int width, int entries) {
        float[] point = floats(subspaces * width);
        float[] words = floats(subspaces * width * entries);
        float[] base = floats(subspaces * entries);
        float[] vector = new float[base.length];
        float[] scalar = new float[base.length];
        assertThat(LookupKernel.INSTANCE.fill(point, words, base, entries, vector))
                .isEqualTo(new ScalarLookup().fill(point, words, base, entries, scalar));
        assertThat(vector).containsExactly(scalar);
    }

    private float[] floats(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }
}
