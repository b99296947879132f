package dev.kith.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Child;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The build runs the tests that are tagged {@code kernels} three times. This shows that each run is what it claims. */
@Tag("kernels")
class SimdTest {
    @Test
    void theKernelsOfThisRunAreLoaded() {
        switch (System.getProperty("kernels", "widest")) {
            case "scalar" -> assertThat(Simd.bits()).isZero();
            case "narrow" -> assertThat(Simd.bits()).isEqualTo(128);
            default -> assertThat(Simd.bits()).isGreaterThanOrEqualTo(128);
        }
    }

    @Test
    void withoutTheOptimizingCompilerTheKernelsAreScalar() throws Exception {
        assertThat(Child.startWithSlowVectors(Width.class).finish(0)).contains("vectors of 0 bits");
    }

    static final class Width {
        private Width() {}

        public static void main(String[] arguments) {
            System.out.println("vectors of " + Simd.bits() + " bits");
        }
    }
}
