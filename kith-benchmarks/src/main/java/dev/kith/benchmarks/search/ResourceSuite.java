package dev.kith.benchmarks.search;

import static dev.kith.benchmarks.frame.Table.ratio;

import com.sun.management.ThreadMXBean;
import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Searches;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.internal.store.MemoryRegion;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;

/** What each method takes besides time: memory, allocation by a search, and how well it uses a second thread. */
public final class ResourceSuite implements Suite {
    private static final Query QUERY = Query.nearest(10);
    private static final int SINGLE_QUERIES = 200;
    private static final double SECONDS = 0.4;

    private final Table table = new Table(
            "Memory, allocation and threads, k = 10",
            "data set",
            "method",
            "memory over raw rows",
            "bytes allocated a search",
            "build, two threads over one",
            "batch, two threads over one");

    @Override
    public void run(Bench bench) throws InterruptedException {
        measure(bench, List.of("cities-2", "uniform-3", "uniform-8"), List.of("kd-tree", "ball-tree"));
        measure(bench, List.of("fashion-784", "glove-100"), List.of("scan", "ivf", "hnsw", "pq"));
        table.print();
    }

    private void measure(Bench bench, List<String> sets, List<String> methods) throws InterruptedException {
        for (DataSet set : bench.sets(sets)) {
            for (String method : methods) {
                if (bench.includes(method)) {
                    measure(set, Method.parse(method));
                }
            }
        }
    }

    private void measure(DataSet set, Method method) throws InterruptedException {
        double[][] points = DataSet.points(set.queries().slice(0, SINGLE_QUERIES));
        // What a JVM loads once for a method is no part of an index.
        try (Index small = Index.builder().method(method).build(set.checkedQueries())) {
            Searches.batch(small, set.checkedQueries(), QUERY);
        }
        long before = memoryInUse();
        // The index gets rows of its own, which count for as long as it holds on to them.
        try (Index index = Index.builder()
                .method(method)
                .build(set.base().select(IntStream.range(0, set.base().size()).toArray()))) {
            // Some methods prepare for batches or for single queries on first use.
            Searches.batch(index, set.checkedQueries(), QUERY);
            Timed.best(SECONDS, () -> Searches.oneByOne(index, points, QUERY));
            long allocated = allocatedBy(() -> Searches.oneByOne(index, points, QUERY)) / points.length;
            long memory = memoryInUse() - before;

            Vectors queries = method.name().equals("scan") ? set.checkedQueries() : set.queries();
            table.row(
                    set.name(),
                    method,
                    (double) memory / set.bytes(),
                    allocated,
                    ratio(buildSeconds(set, method, 1), buildSeconds(set, method, 2)),
                    ratio(batchSeconds(index, queries, 1), batchSeconds(index, queries, 2)));
        }
    }

    private static double buildSeconds(DataSet set, Method method, int threads) {
        return Timed.best(
                        SECONDS,
                        () -> Index.builder().method(method).threads(threads).build(set.base()))
                .seconds();
    }

    private static double batchSeconds(Index index, Vectors queries, int threads) {
        return Timed.best(SECONDS, () -> Searches.batch(index, queries, QUERY.threads(threads)))
                .seconds();
    }

    private static long allocatedBy(Runnable work) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    /** The live heap, the buffer pools and the regions of indexes. A cleaner frees segments after a collection. */
    private static long memoryInUse() throws InterruptedException {
        for (int round = 0; round < 2; round++) {
            System.gc();
            Thread.sleep(100);
        }
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum()
                + MemoryRegion.totalBytes();
    }
}
