package dev.kith.internal.jit;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.Simd;
import dev.kith.internal.store.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits for the JIT to compile the kernels before a large job starts on them. Until then they box every vector, which is
 * many times slower than scalar code, and a job that ran them so would also bury the compiler under the boxing code.
 *
 * <p>The wait is mostly under a second, once for each kernel, and the job that follows ends sooner for it. The clock only
 * says when to start. It decides nothing about a result.
 */
public final class KernelWarmup {
    private static final long MIN_NUMBERS = 1 << 20;
    private static final double MIN_PRODUCTS = 5e8;
    private static final int MIN_PACKET_QUERIES = 2048;
    private static final long MAX_NANOS = 2_000_000_000;
    private static final long PAUSE_NANOS = 1_000_000;
    /** A JVM that has once failed to compile them in time is not waited for again. */
    private static volatile boolean isHopeless;

    private KernelWarmup() {}

    public static void await(Rows rows, BuildContext context) {
        double numbers = (double) rows.size() * rows.dimensions();
        boolean isLongJob =
                context.expectedQueries() < Long.MAX_VALUE && numbers * context.expectedQueries() >= MIN_PRODUCTS;
        if (!Simd.ENABLED || isHopeless || (numbers < MIN_NUMBERS && !isLongJob)) {
            return;
        }
        List<Drill> drills = new ArrayList<>(Drills.ofFloats());
        drills.addAll(Drills.ofCodes());
        drills.add(Drills.ofTrueDistances(rows, context.distance()));
        await(drills);
    }

    /** Waits for the kernel with which a batch of so many queries walks a tree, some of whose points are given. */
    public static void awaitPackets(Rows points, int queries) {
        if (!isHopeless && queries >= MIN_PACKET_QUERIES) {
            await(Drills.ofPackets(points));
        }
    }

    private static void await(List<Drill> drills) {
        List<Drill> waiting = new ArrayList<>(drills);
        long start = System.nanoTime();
        for (waiting.removeIf(Drill::run); !waiting.isEmpty() && !isHopeless; waiting.removeIf(Drill::run)) {
            LockSupport.parkNanos(PAUSE_NANOS);
            isHopeless = System.nanoTime() - start > MAX_NANOS;
        }
    }
}
