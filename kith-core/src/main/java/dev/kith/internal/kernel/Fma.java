package dev.kith.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * The fused multiply-add of the scalar kernels. Without the instruction, as in some virtual machines, {@link Math#fma}
 * computes in {@code BigDecimal} and is a thousand times slower.
 */
final class Fma {
    static final boolean IS_NATIVE = detect();

    private Fma() {}

    /** A product of floats is exact as a double, so the stand-in differs only where it rounds twice, once in 2^29. */
    static float of(float left, float right, float sum) {
        return IS_NATIVE ? Math.fma(left, right, sum) : (float) ((double) left * right + sum);
    }

    private static boolean detect() {
        if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
            return true;
        }
        try {
            return Boolean.parseBoolean(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption("UseFMA")
                    .getValue());
        } catch (IllegalArgumentException notHotSpot) {
            return true;
        }
    }
}
