package dev.kith.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ConcurrentChangesTest {
    private static final int GROUPS = 100;
    private static final int GROUP_SIZE = 10;
    private static final int SIZE = GROUPS * GROUP_SIZE;
    private static final int ROUNDS = 300;

    /** Round r moves all rows of group r mod GROUPS to x = r, so one result shows which rounds it has seen. */
    @EveryMethod
    void readersSeeEachChangeWhollyAndInOrder(Method method) throws Exception {
        double[] start = IntStream.range(0, SIZE)
                .map(id -> id / GROUP_SIZE)
                .asDoubleStream()
                .toArray();
        Index index = EveryMethod.Data.line(method, start);
        AtomicInteger finished = new AtomicInteger(GROUPS - 1);
        CountDownLatch reading = new CountDownLatch(2);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            List<Future<?>> readers = List.of(
                    threads.submit(() -> read(index, finished, reading, false)),
                    threads.submit(() -> read(index, finished, reading, true)));
            reading.await();
            try {
                for (int round = GROUPS; round < ROUNDS; round++) {
                    long first = (long) (round % GROUPS) * GROUP_SIZE;
                    double[] moved = new double[GROUP_SIZE];
                    Arrays.fill(moved, round);
                    index.put(
                            Vectors.of(moved, 1),
                            LongStream.range(first, first + GROUP_SIZE).toArray());
                    finished.set(round);
                }
            } finally {
                finished.set(ROUNDS);
            }
            for (Future<?> reader : readers) {
                reader.get();
            }
        }
    }

    @Test
    void writersGetDistinctIds() {
        Index index = EveryMethod.Data.line(Method.auto());
        long[] ids = IntStream.range(0, 5000)
                .parallel()
                .mapToLong(i -> index.add(new double[] {i}))
                .toArray();
        for (int i = 0; i < ids.length; i++) {
            assertThat(index.vector(ids[i])).containsExactly(i);
        }
    }

    private static void read(Index index, AtomicInteger finished, CountDownLatch reading, boolean asBatch) {
        reading.countDown();
        double[] origin = {0};
        for (int known = finished.get(); known < ROUNDS; known = finished.get()) {
            Neighbors all = asBatch
                    ? index.searchAll(Vectors.of(origin, 1), SIZE + 1).getFirst()
                    : index.search(origin, SIZE + 1);
            int oldest = (int) all.distance(0);
            assertThat(oldest + GROUPS - 1).isGreaterThanOrEqualTo(known);
            long[] ids = new long[SIZE];
            double[] distances = new double[SIZE];
            for (int rank = 0; rank < SIZE; rank++) {
                int round = oldest + rank / GROUP_SIZE;
                ids[rank] = (long) (round % GROUPS) * GROUP_SIZE + rank % GROUP_SIZE;
                distances[rank] = round;
            }
            assertThat(all.ids()).isEqualTo(ids);
            assertThat(all.distances()).isEqualTo(distances);
        }
    }
}
