package dev.kith.internal.jit;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.RoundingKernel;
import dev.kith.internal.kernel.SelectKernel;
import dev.kith.internal.kernel.Simd;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * Waits for the JIT to compile the kernels before a large job starts on them. Until then they box every vector, at a
 * hundredth of their speed, and a job that ran them so would also bury the compiler under the boxing code.
 *
 * <p>The clock only says when to start. It decides nothing about a result.
 */
public final class KernelWarmup {
    private static final long MIN_NUMBERS = 1 << 20;
    private static final double MIN_PRODUCTS = 5e8;
    private static final long MAX_NANOS = 2_000_000_000;
    private static final long PAUSE_NANOS = 1_000_000;
    private static final int TIMED_CALLS = 8;
    private static final int CALLS_PER_ROUND = 200;

    /** No compiled call of a drill takes this long, beside a nanosecond for each column, and no boxing one is faster. */
    private static final long CALL_NANOS = 300;

    /** A JVM that has once failed to compile them in time is not waited for again. */
    private static volatile boolean isHopeless;

    /** A small call of a kernel, given 1; and given 0, a smaller one that only counts towards compiling it. */
    private record Drill(int columns, IntConsumer call) {
        boolean isCompiled() {
            long start = System.nanoTime();
            for (int i = 0; i < TIMED_CALLS; i++) {
                call.accept(1);
            }
            if (System.nanoTime() - start < TIMED_CALLS * (CALL_NANOS + columns)) {
                return true;
            }
            for (int i = 0; i < CALLS_PER_ROUND; i++) {
                call.accept(0);
            }
            return false;
        }
    }

    private KernelWarmup() {}

    public static void await(Rows rows, BuildContext context) {
        double numbers = (double) rows.size() * rows.dimensions();
        boolean isLongJob =
                context.expectedQueries() < Long.MAX_VALUE && numbers * context.expectedQueries() >= MIN_PRODUCTS;
        if (!Simd.ENABLED || isHopeless || (numbers < MIN_NUMBERS && !isLongJob)) {
            return;
        }
        List<Drill> waiting = drills(rows, context.distance());
        long start = System.nanoTime();
        for (waiting.removeIf(Drill::isCompiled);
                !waiting.isEmpty() && !isHopeless;
                waiting.removeIf(Drill::isCompiled)) {
            LockSupport.parkNanos(PAUSE_NANOS);
            isHopeless = System.nanoTime() - start > MAX_NANOS;
        }
    }

    private static List<Drill> drills(Rows rows, Distance distance) {
        DenseKernel dense = DenseKernel.INSTANCE;
        MemorySegment memory = Memory.allocate(CodeKernel.panelBytes(CodeKernel.STAGE_STEPS));
        CodeKernel codes = CodeKernel.of(CodeKernel.STAGE_STEPS, memory);
        Scorer scorer = Scorer.of(distance, rows);
        scorer.bind(rows.row(rows.size() - 1));
        float[] in = new float[2 * DenseKernel.PANEL_COLUMNS];
        float[] out = new float[5 * DenseKernel.PANEL_COLUMNS];
        int[] zeros = new int[in.length];
        int[] places = new int[in.length];
        double[] keys = new double[in.length];
        return new ArrayList<>(List.of(
                new Drill(0, _ -> dense.dot(in, 0, in, 0, 35, out)),
                new Drill(0, _ -> dense.multiply(in, 2, 5, in, 2, out, DenseKernel.PANEL_COLUMNS)),
                new Drill(0, _ -> RoundingKernel.INSTANCE.round(in, 0, 1, places)),
                new Drill(0, panels -> codes.advance(memory, 0, panels, zeros, 0, 1, out, 0)),
                new Drill(0, _ -> dense.load(memory, 0, in.length, 1, out, 0)),
                new Drill(0, _ -> dense.least(in, in.length)),
                new Drill(0, _ -> dense.countAtMost(in, in.length, 1)),
                new Drill(0, _ -> SelectKernel.INSTANCE.countAtMost(keys, 35, 1)),
                new Drill(rows.dimensions(), count -> scorer.score(zeros, count, keys))));
    }
}
