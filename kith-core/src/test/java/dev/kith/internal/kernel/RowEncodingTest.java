package dev.kith.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowEncodingTest {
    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE", "FLOAT16", "BFLOAT16"})
    void aValueThatIsNotFiniteIsFoundAnywhere(RowEncoding encoding) {
        int count = 4099;
        MemorySegment data = Arena.ofAuto().allocate((long) count * encoding.bytes());
        double largest = 1.5;
        while (Double.isFinite(encoding.round(2 * largest))) {
            largest *= 2;
        }
        for (int place : new int[] {0, 1, 2, 3, 1024, count - 2, count - 1}) {
            for (double value : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, largest, -largest}) {
                encoding.set(data, (long) place * encoding.bytes(), value);

                assertThat(encoding.areFinite(data)).isEqualTo(Double.isFinite(value));
            }
        }
    }
}
