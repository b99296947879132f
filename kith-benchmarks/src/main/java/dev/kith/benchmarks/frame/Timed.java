package dev.kith.benchmarks.frame;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.Supplier;

/** How long some work took, and what it gave. Keeping the result stops the JIT from dropping the work. */
public record Timed<T>(double seconds, T result) {
    private static final CompilationMXBean JIT = ManagementFactory.getCompilationMXBean();

    /** A run is cold if the JIT was busy for more than this share of it. */
    private static final double COLD_SHARE = 0.1;

    /** Cold runs extend a measurement to at most this many times its length. */
    private static final int LONGEST_WARM_UP = 4;

    private static final double LONG_SECONDS = 8;

    public static <T> Timed<T> once(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        return new Timed<>((System.nanoTime() - start) * 1e-9, result);
    }

    /** The fastest of a fixed number of runs: for a whole process, or for long work. */
    public static <T> Timed<T> bestOf(int runs, Supplier<T> work) {
        Timed<T> best = once(work);
        for (int run = 1; run < runs; run++) {
            best = best.faster(once(work));
        }
        return best;
    }

    /** The same, but a first run that takes long is not repeated. */
    public static <T> Timed<T> bestIfShort(int runs, Supplier<T> work) {
        Timed<T> first = once(work);
        return first.seconds > LONG_SECONDS ? first : first.faster(bestOf(runs - 1, work));
    }

    /** The fastest of the runs that start within some seconds, which begin again while the JIT is still compiling. */
    public static <T> Timed<T> best(double seconds, Supplier<T> work) {
        long start = System.nanoTime();
        long compiling = JIT.getTotalCompilationTime();
        Timed<T> best = once(work);
        for (int round = 0; round < LONGEST_WARM_UP; round++) {
            while (System.nanoTime() - start < seconds * 1e9) {
                best = best.faster(once(work));
            }
            if ((JIT.getTotalCompilationTime() - compiling) * 1e6 <= COLD_SHARE * (System.nanoTime() - start)) {
                break;
            }
            start = System.nanoTime();
            compiling = JIT.getTotalCompilationTime();
        }
        return best;
    }

    /** The rate, if the work was this many items. */
    public double perSecond(int items) {
        return items / seconds;
    }

    private Timed<T> faster(Timed<T> other) {
        return other.seconds < seconds ? other : this;
    }
}
