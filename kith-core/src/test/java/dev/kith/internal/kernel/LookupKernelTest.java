package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;
import static dev.kith.internal.kernel.LookupKernel.ENTRIES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.internal.store.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("kernels")
class LookupKernelTest {
    private final Random random = new Random(3);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 128})
    void estimatesAreTheSumsOfThePickedEntries(int pairs) {
        float[] entries = new float[2 * pairs * ENTRIES];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = random.nextInt(128);
        }
        ByteBuffer block =
                ByteBuffer.allocate((int) LookupKernel.blockBytes(pairs)).order(ByteOrder.LITTLE_ENDIAN);
        float[] constants = floats(BLOCK);
        float[] expected = new float[BLOCK];
        for (int row = 0; row < BLOCK; row++) {
            int sum = 0;
            for (int subspace = 0; subspace < 2 * pairs; subspace++) {
                int code = random.nextInt(ENTRIES);
                block.array()[subspace / 2 * BLOCK + LookupKernel.byteOf(row)] |= (byte) (code << (subspace % 2 * 4));
                sum += (int) entries[subspace * ENTRIES + code];
            }
            block.putFloat(pairs * BLOCK + row * Float.BYTES, constants[row]);
            expected[row] = Math.max(0, 2 * constants[row] - 35f * pairs + 0.3f * sum);
        }
        for (LookupKernel kernel : List.of(LookupKernel.INSTANCE, new ScalarLookup())) {
            byte[] tables = new byte[2 * pairs * kernel.tableBytes() + BLOCK];
            kernel.round(entries, 1, 0, tables);
            float[] estimates = new float[BLOCK];
            kernel.estimate(Memory.of(block.array()), 0, pairs, tables, -35f * pairs, 2, 0.3f, estimates, 0);
            assertThat(estimates).containsExactly(expected);
        }
    }

    @Test
    void entriesAreRoundedToTheNearest() {
        float[] entries = floats(5 * ENTRIES);
        for (LookupKernel kernel : List.of(LookupKernel.INSTANCE, new ScalarLookup())) {
            byte[] tables = new byte[5 * kernel.tableBytes() + BLOCK];
            kernel.round(entries, 10, 63, tables);
            for (int i = 0; i < entries.length; i++) {
                assertThat((double) tables[i / ENTRIES * kernel.tableBytes() + i % ENTRIES])
                        .isEqualTo(Math.rint(10 * entries[i]) + 63);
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
