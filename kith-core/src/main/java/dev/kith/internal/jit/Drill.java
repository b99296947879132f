package dev.kith.internal.jit;

/**
 * Small calls of one kernel, which get it compiled and show when it is.
 *
 * @param maxNanos no compiled call of size 1 takes this long, and no boxing one is faster
 */
record Drill(long maxNanos, Calls calls) {
    static final long SHORT = 500;
    static final long LONG = 1200;

    private static final int CALLS_PER_ROUND = 200;

    /**
     * An accumulator's type is known only from the profile of the operation on it, which the JIT ignores until that has
     * run a fifth as often as the kernel. So timed calls, whose loops run, must be this common.
     */
    private static final int TIMED_CALLS = 8;

    /**
     * The loop is each drill's own. A lambda that made one call would get as hot as its kernel, and be compiled with the
     * kernel inlined. The kernel would then seem compiled, and box for every other caller.
     */
    interface Calls {
        /** Makes calls of size 1, which take every branch, or of size 0, which only count towards compiling. */
        void make(int count, int size);
    }

    /** Says whether the kernel is compiled, and if not, calls it some more. */
    boolean run() {
        long start = System.nanoTime();
        calls.make(TIMED_CALLS, 1);
        if (System.nanoTime() - start < TIMED_CALLS * maxNanos) {
            return true;
        }
        calls.make(CALLS_PER_ROUND, 0);
        return false;
    }
}
