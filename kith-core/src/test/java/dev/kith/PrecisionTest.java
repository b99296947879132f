package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.Widener;
import dev.kith.internal.store.Rows;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernels")
class PrecisionTest {
    @ParameterizedTest
    @EnumSource(names = {"FLOAT16", "BFLOAT16", "INT8", "UINT8"})
    void everyBitPatternIsReadAsItsValue(Precision precision) {
        int count = 1 << precision.bits();
        ByteBuffer bytes = ByteBuffer.allocate(count * precision.bits() / 8).order(ByteOrder.LITTLE_ENDIAN);
        float[] expected = new float[count];
        for (int bits = 0; bits < count; bits++) {
            bytes = precision.bits() == 8 ? bytes.put((byte) bits) : bytes.putShort((short) bits);
            expected[bits] = switch (precision) {
                case FLOAT16 -> Float.float16ToFloat((short) bits);
                case BFLOAT16 -> Float.intBitsToFloat(bits << 16);
                case INT8 -> (byte) bits;
                default -> bits;
            };
        }
        Vectors all = Vectors.of(bytes.array(), count, precision);
        Rows rows = all.rows;
        float[] widened = new Widener(rows.encoding(), rows.data(), count)
                .widen(rows.data(), 0, count, 0)
                .toArray(Layouts.FLOAT);
        assertThat(Arrays.mismatch(widened, expected)).isNegative();
        Vectors roundTrip = all.to(Precision.DOUBLE).to(precision).to(Precision.FLOAT);
        assertThat(Arrays.mismatch(roundTrip.segment().toArray(Layouts.FLOAT), expected))
                .isNegative();
    }

    @ParameterizedTest
    @CsvSource({
        "FLOAT16, 0.1, 0.0999755859375",
        "FLOAT16, 2049, 2048",
        "FLOAT16, 2049.00000001, 2050",
        "FLOAT16, -65519.99999, -65504",
        "BFLOAT16, 257, 256",
        "BFLOAT16, 259, 260",
        "BFLOAT16, 258.99999999, 258",
        "BFLOAT16, 1e-300, 0",
        "INT8, -127.6, -128",
        "UINT8, 254.5, 254",
        "UINT8, 200, 200"
    })
    void valuesAreRoundedOnceToTheNearest(Precision precision, double value, double stored) {
        assertThat(Vectors.of(new double[] {value}, 1).to(precision).get(0, 0)).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource({"FLOAT, 1e39", "FLOAT16, 65520", "BFLOAT16, 1e39", "INT8, 128", "UINT8, -1", "UINT8, NaN", "BIT, 0.3"})
    void valuesOutOfRangeAreRefusedWithTheirPlace(Precision precision, double value) {
        assertThatExceptionOfType(BadValueException.class)
                .isThrownBy(() -> Vectors.of(new double[] {0, 1, 1, value}, 2).to(precision))
                .withMessageStartingWith("row 1, column 1: " + value);
    }

    @ParameterizedTest
    @CsvSource({"FLOAT16, Infinity", "BFLOAT16, -Infinity", "FLOAT16, NaN", "BFLOAT16, NaN"})
    void anIndexRefusesHalvesThatAreNotFinite(Precision precision, double value) {
        assertThatExceptionOfType(BadValueException.class)
                .isThrownBy(() ->
                        Index.of(Vectors.of(new double[] {60_000, value}, 2).to(precision)))
                .withMessage("row 0, column 1: " + value + " is not a finite number");
    }
}
