package dev.kith.spark.internal.plan;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/**
 * What a join may use.
 *
 * @param blockBytes the packed rows that one task holds at a time, and the most that is broadcast
 * @param tasks the fewest tasks into which work is divided
 * @param executorCores the tasks that share one executor
 */
public record JoinBudget(long blockBytes, int tasks, int executorCores) {
    public static final long MAX_BLOCK_BYTES = 1L << 30;

    private static final long DEFAULT_BLOCK_BYTES = 1L << 27;

    /** A block is held as read, as a table and as an index, with ids, and the last task's may not yet be freed. */
    private static final int HEAP_PER_BLOCK = 8;

    /** Takes {@code blockBytes} and {@code tasks} from the cluster where they are 0. */
    public static JoinBudget of(SparkContext spark, long blockBytes, int tasks) {
        SparkConf conf = spark.getConf();
        long driverHeap = Runtime.getRuntime().maxMemory();
        long heap = spark.isLocal() ? driverHeap : (long) spark.executorMemory() << 20;
        // A standalone executor that is given no number takes all cores of its machine, which the driver cannot see.
        int guess = Math.min(spark.defaultParallelism(), Runtime.getRuntime().availableProcessors());
        int cores = spark.isLocal() ? spark.defaultParallelism() : conf.getInt("spark.executor.cores", guess);
        long fitting = Math.min(DEFAULT_BLOCK_BYTES, Math.min(driverHeap, heap / cores) / HEAP_PER_BLOCK);
        return new JoinBudget(
                blockBytes == 0 ? fitting : blockBytes, tasks == 0 ? spark.defaultParallelism() : tasks, cores);
    }

    /** Into how many parts so many bytes are divided. */
    public int parts(long bytes) {
        return Math.clamp(Math.ceilDiv(bytes, blockBytes), tasks, Integer.MAX_VALUE);
    }
}
