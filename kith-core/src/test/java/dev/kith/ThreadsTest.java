package dev.kith;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.internal.exec.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadsTest {
    private static final InheritableThreadLocal<Long> TENANT = new InheritableThreadLocal<>();

    @Test
    void aFilterSeesItsOwnCallersContextOnEveryThread() {
        Index index = Index.builder().threads(4).build(gaussian(2000, 4, 0));
        for (long tenant = 0; tenant < 2; tenant++) {
            TENANT.set(tenant);
            List<Neighbors> found =
                    index.searchAll(gaussian(4000, 4, 1), Query.nearest(3).where(id -> id % 2 == TENANT.get()));
            assertThat(found.stream()
                            .flatMap(Neighbors::stream)
                            .map(near -> near.id() % 2)
                            .distinct())
                    .containsExactly(tenant);
        }
        TENANT.remove();
    }

    @Test
    void thePoolIsBoundedAndCarriesNoContext() {
        TENANT.set(7L);
        Thread caller = Thread.currentThread();
        Set<Thread> helpers = ConcurrentHashMap.newKeySet();
        CountDownLatch helped = new CountDownLatch(1);
        Workers.ONE.withThreads(500).run("testing", 500, 1, () -> (_, _) -> {
            if (!Thread.currentThread().equals(caller)) {
                helpers.add(Thread.currentThread());
                helped.countDown();
                assertThat(TENANT.get()).isNull();
            }
            do {
                LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(100));
            } while (helped.getCount() > 0);
        });
        TENANT.remove();
        assertThat(helpers).hasSizeBetween(1, Runtime.getRuntime().availableProcessors());
    }

    @Test
    void anExecutorThatNeverRunsOrRefusesDelaysNothing() {
        Vectors rows = gaussian(3000, 4, 0);
        List<Neighbors> expected = Index.of(rows).searchSelf(2);
        List<Runnable> queued = new ArrayList<>();
        Index index = Index.builder().threads(3).executor(queued::add).build(rows);

        assertThat(index.searchSelf(2)).isEqualTo(expected);
        assertThat(queued).isNotEmpty();
        index.close();
        queued.forEach(Runnable::run);

        Index refused = Index.builder()
                .threads(3)
                .executor(_ -> {
                    throw new RejectedExecutionException();
                })
                .build(rows);
        assertThat(refused.searchSelf(2)).isEqualTo(expected);
    }

    @Test
    void oneThreadMeansOneThread(@TempDir Path directory) throws Exception {
        assertThat(Child.start(Solitary.class, directory.resolve("index.kith")).finish(0))
                .contains("workers: 0");
    }

    /** Pool threads linger, so any that was started is still there at the end. */
    static final class Solitary {
        private Solitary() {}

        public static void main(String[] arguments) throws IOException {
            Path path = Path.of(arguments[0]);
            Vectors rows = Vectors.generate(12_000, 256, Precision.FLOAT, (row, point) -> point[row % 256] = row);
            Index.builder().threads(1).expectedQueries(1).build(rows).save(path);
            try (Index opened = Index.open(path)) {
                opened.setThreads(1);
                opened.searchAll(rows.slice(0, 2), 1);
                opened.save(path);
            }
            System.out.println("workers: "
                    + Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> thread.getName().startsWith("kith-worker"))
                            .count());
        }
    }
}
