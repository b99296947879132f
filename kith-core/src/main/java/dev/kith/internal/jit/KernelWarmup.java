package dev.kith.internal.jit;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.kernel.CodeTileKernel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.MarkKernel;
import dev.kith.internal.kernel.ResidualKernel;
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
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * Waits for the JIT to compile the kernels before a large job starts on them. Until then they box every vector, at a
 * hundredth of their speed, and a job that ran them so would also bury the compiler under the boxing code.
 *
 * <p>The wait is about a second, once in a JVM, and the job that follows ends sooner for it. The clock only says when to start. It decides nothing about a result.
 */
public final class KernelWarmup {
    private static final long MIN_NUMBERS = 1 << 20;
    private static final double MIN_PRODUCTS = 5e8;
    private static final long MAX_NANOS = 2_000_000_000;
    private static final long PAUSE_NANOS = 1_000_000;
    private static final int TIMED_CALLS = 4;
    private static final int CALLS_PER_ROUND = 300;

    // No compiled call of a drill takes this long, and no boxing one is faster.
    private static final long SHORT_CALL_NANOS = 300;
    private static final long LONG_CALL_NANOS = 1200;

    /** A JVM that has once failed to compile them in time is not waited for again. */
    private static volatile boolean isHopeless;

    /** A small call of a kernel, given 1; and given 0, a smaller one that only counts towards compiling it. */
    private record Drill(long maxNanos, IntConsumer call) {
        boolean isCompiled() {
            long start = System.nanoTime();
            for (int i = 0; i < TIMED_CALLS; i++) {
                call.accept(1);
            }
            if (System.nanoTime() - start < TIMED_CALLS * maxNanos) {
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
        CodeTileKernel tiles = Objects.requireNonNull(CodeTileKernel.of(CodeKernel.STAGE_STEPS, memory));
        ResidualKernel residuals = ResidualKernel.of(memory);
        Scorer scorer = Scorer.of(distance, rows);
        scorer.bind(rows.row(rows.size() - 1));
        // The lengths leave tails, and the values lie on both sides of the limits, so that every branch is compiled.
        float[] in = new float[2 * DenseKernel.PANEL_COLUMNS];
        in[0] = 2;
        in[33] = 2;
        double[] keys = new double[in.length];
        float[] none = {};
        float[] out = new float[5 * DenseKernel.PANEL_COLUMNS];
        float[] stripes = new float[DenseKernel.STRIPES];
        int[] zeros = new int[in.length];
        int[] places = new int[in.length];
        double[] products = new double[in.length];
        long[] terms = new long[in.length];
        float[] many = new float[CodeTileKernel.TILE * CodeTileKernel.TILE_ROWS];
        int[] words = new int[CodeTileKernel.TILE * CodeKernel.STAGE_WORDS];
        MarkKernel marks = MarkKernel.create();
        keys[33] = 2;
        return new ArrayList<>(List.of(
                new Drill(SHORT_CALL_NANOS, size -> dense.dot(in, 0, in, 0, 35 * size, stripes)),
                new Drill(SHORT_CALL_NANOS, size -> dense.subtract(in, 0, in, 0, 35 * size, out, stripes)),
                new Drill(LONG_CALL_NANOS, _ -> dense.multiply(in, 2, 5, in, 2, out, DenseKernel.PANEL_COLUMNS)),
                new Drill(SHORT_CALL_NANOS, size -> dense.toSquares(in, 0, in, 1, in.length * size, out)),
                new Drill(SHORT_CALL_NANOS, size -> dense.atMost(in, 0, 35 * size, 1, places)),
                new Drill(SHORT_CALL_NANOS, size -> dense.load(memory, 0, in.length * size, 1, out, 0)),
                new Drill(SHORT_CALL_NANOS, size -> dense.least(in, in.length * size)),
                new Drill(SHORT_CALL_NANOS, size -> dense.countAtMost(in, 35 * size, 1)),
                new Drill(SHORT_CALL_NANOS, size -> SelectKernel.INSTANCE.countAtMost(keys, 35 * size, 1)),
                new Drill(SHORT_CALL_NANOS, _ -> RoundingKernel.INSTANCE.round(in, 0, 1, places)),
                new Drill(LONG_CALL_NANOS, size -> codes.advance(memory, 0, size, zeros, 0, 1, out, 0)),
                new Drill(LONG_CALL_NANOS, size -> tiles.multiply(memory, 0, size, words, many)),
                new Drill(SHORT_CALL_NANOS, size -> tiles.advance(memory, 0, size, words, 0, 1, many, many)),
                new Drill(LONG_CALL_NANOS, size -> residuals.round(size == 0 ? none : in, 1, out, products, 0)),
                new Drill(LONG_CALL_NANOS, size -> residuals.multiplyTile(memory, 0, size, 4, keys, 8, products, 16)),
                new Drill(LONG_CALL_NANOS, size -> residuals.multiply(memory, 0, size, 4, keys, products)),
                new Drill(LONG_CALL_NANOS, size -> residuals.estimate(memory, 0, size, 4, keys, 0, 0, 1, 1, out)),
                new Drill(
                        LONG_CALL_NANOS,
                        size -> marks.mark(1, keys, terms, 0, keys, terms, size * MarkKernel.TILES_PER_PASS, 4, terms)),
                new Drill(SHORT_CALL_NANOS + rows.dimensions(), size -> scorer.score(zeros, size, products))));
    }
}
