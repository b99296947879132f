package dev.kith.internal.kernel;

import jdk.incubator.vector.IntVector;

/** Decides, once, between the vector kernels and their scalar twins. */
public final class Simd {
    private static final String MODULE = "jdk.incubator.vector";

    /** Whether the vector kernels are in use. */
    public static final boolean ENABLED = detect();

    private Simd() {}

    /** The width of the vectors in use, or 0 with the scalar kernels. */
    public static int bits() {
        return ENABLED ? Species.BITS : 0;
    }

    private static boolean detect() {
        // -Dkith.scalar=true suits runs that end before the JIT would have compiled the vector code.
        if (Boolean.getBoolean("kith.scalar") || !hasOptimizingCompiler(System.getProperty("java.vm.info", ""))) {
            return false;
        }
        if (ModuleLayer.boot().findModule(MODULE).isPresent() || loadModule()) {
            int bits = IntVector.SPECIES_PREFERRED.vectorBitSize();
            // Every processor with 256-bit integer vectors has fused multiply-adds.
            return bits >= 256 || (bits >= 128 && Fma.IS_NATIVE);
        }
        System.getLogger("dev.kith")
                .log(
                        System.Logger.Level.WARNING,
                        "Kith is several times faster with the JVM flag --add-modules jdk.incubator.vector");
        return false;
    }

    /**
     * Loads the module into a running JVM, which only the command's launcher permits. Naming the module at the start
     * would switch off half of the JVM's start-up cache, even for a job that is too small for vectors.
     */
    private static boolean loadModule() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, MODULE);
            return true;
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }

    /**
     * Only the JIT's top tier turns the Vector API into vector instructions. HotSpot says "emulated-client" under {@code
     * -XX:TieredStopAtLevel=1}, and "interpreted mode" under {@code -Xint}.
     */
    private static boolean hasOptimizingCompiler(String vmInfo) {
        return !vmInfo.contains("emulated-client") && !vmInfo.contains("interpreted mode");
    }
}
