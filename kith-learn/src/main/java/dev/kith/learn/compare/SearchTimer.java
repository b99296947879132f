package dev.kith.learn.compare;

import dev.kith.Index;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.compare.MethodResult.Latency;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/**
 * Times the searches of one index.
 *
 * @param seconds about how long each timing may take
 */
record SearchTimer(Index index, Vectors queries, double seconds) {
    /** The fewest single searches that give a 99th percentile. */
    private static final int MIN_SINGLES = 100;

    private static final int MAX_SINGLES = 20_000;
    private static final int FIRST_BATCH = 16;

    /** A batch is cut short where all the queries would take this many times the allowance. */
    private static final int LONGEST_BATCH = 10;

    /** The JIT counts its time only as it finishes a method, so a round must outlast most compilations. */
    private static final double WARM_UP_ROUND_SECONDS = 0.25;

    private static final int QUIET_JIT_MILLIS = 25;
    private static final int MAX_WARM_UP_ROUNDS = 8;

    /** Searches until the JIT falls quiet. Before that, a timing would show which method happened to run first. */
    void warmUp(Query query) {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        for (int round = 0; round < MAX_WARM_UP_ROUNDS; round++) {
            long compiled = jit.getTotalCompilationTime();
            for (long start = System.nanoTime(); since(start) < WARM_UP_ROUND_SECONDS; ) {
                throughput(query);
                singles(query, 1);
            }
            if (jit.getTotalCompilationTime() - compiled < QUIET_JIT_MILLIS) {
                return;
            }
        }
    }

    /** Queries a second in the best of some batches. */
    double throughput(Query query) {
        long start = System.nanoTime();
        double best = 0;
        int size = Math.min(FIRST_BATCH, queries.size());
        for (boolean isLast = false; !isLast; ) {
            Vectors batch = queries.slice(0, size);
            long before = System.nanoTime();
            index.searchAll(batch, query);
            double rate = size / since(before);
            best = Math.max(best, rate);
            int affordable = Math.clamp((long) (rate * LONGEST_BATCH * seconds), size, queries.size());
            isLast = affordable < 2 * size && since(start) > seconds;
            size = affordable;
        }
        return best;
    }

    Latency latency(Query query) {
        return singles(query, MIN_SINGLES);
    }

    private Latency singles(Query query, int fewest) {
        double[] micros = new double[MAX_SINGLES];
        double[] point = new double[queries.dimensions()];
        int count = 0;
        for (long start = System.nanoTime();
                count < fewest || (count < MAX_SINGLES && since(start) < seconds);
                count++) {
            queries.row(count % queries.size(), point);
            long before = System.nanoTime();
            index.search(point, query);
            micros[count] = 1e6 * since(before);
        }
        Arrays.sort(micros, 0, count);
        return new Latency(micros[count / 2], micros[Math.ceilDiv(99 * count, 100) - 1]);
    }

    /** The seconds since a reading of the clock, which are never 0. */
    static double since(long nanos) {
        return Math.max(1, System.nanoTime() - nanos) / 1e9;
    }
}
