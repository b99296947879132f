package dev.kith.internal.kernel;

import jdk.incubator.vector.IntVector;

/** Decides, once, between the vector kernels and their scalar twins. */
public final class Simd {
    /** Whether the vector kernels are in use. */
    public static final boolean ENABLED = detect();

    private Simd() {}

    /** The width of the vectors in use, or 0 with the scalar kernels. */
    public static int bits() {
        return ENABLED ? Species.BITS : 0;
    }

    private static boolean detect() {
        // -Dkith.scalar=true suits runs that end before the JIT would have compiled the vector code.
        if (Boolean.getBoolean("kith.scalar")) {
            return false;
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            return IntVector.SPECIES_PREFERRED.vectorBitSize() >= 128;
        }
        System.getLogger("dev.kith")
                .log(
                        System.Logger.Level.WARNING,
                        "Kith is several times faster with the JVM flag --add-modules jdk.incubator.vector");
        return false;
    }
}
