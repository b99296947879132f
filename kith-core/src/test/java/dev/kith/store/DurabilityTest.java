package dev.kith.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kith.Child;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class DurabilityTest {
    private static final float[] POINT = {1, 2};

    @TempDir
    Path directory;

    private Path path;
    private Path crashed;
    private Path crashedLog;

    @BeforeEach
    void name() {
        path = directory.resolve("store.kith");
        crashed = directory.resolve("crashed.kith");
        crashedLog = directory.resolve("crashed.kith.wal");
    }

    /** Adds pairs of rows for ever, and prints the size after each change. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] arguments) throws IOException {
            try (Store store = Store.builder().checkpointBytes(2000).open(Path.of(arguments[0]))) {
                while (store.size() < Integer.MAX_VALUE) {
                    int size = store.size();
                    store.change(batch -> batch.put("k" + size, POINT).put("k" + (size + 1), POINT));
                    System.out.println(store.size());
                }
            }
        }
    }

    @Test
    void aKillLosesNothingThatWasAcknowledged() throws Exception {
        Random random = new Random(0);
        for (int kill = 0; kill < 3; kill++) {
            Process writer = Child.start(Writer.class, path).process();
            BufferedReader output = writer.inputReader();
            int acknowledged = 0;
            for (int left = 30 + random.nextInt(100); left > 0; left--) {
                acknowledged = Integer.parseInt(output.readLine());
            }
            assertThatIOException().isThrownBy(() -> Store.open(path)).withMessageContaining("another process");
            try (Store reader = Store.openReadOnly(path)) {
                assertThat(reader.size()).isEven().isGreaterThanOrEqualTo(acknowledged);
            }
            writer.toHandle().destroyForcibly();
            acknowledged = output.lines().mapToInt(Integer::parseInt).max().orElse(acknowledged);
            writer.waitFor();
            try (Store reader = Store.openReadOnly(path)) {
                assertThat(reader.size()).isIn(acknowledged, acknowledged + 2);
                assertThat(reader.keys()).isEqualTo(keys(reader.size()));
            }
        }
    }

    @Test
    void aTornLastChangeIsDroppedAndOtherDamageIsRefused() throws IOException {
        List<Long> ends = crashAfter(3);
        byte[] padded = Files.readAllBytes(crashedLog);
        byte[] log = Arrays.copyOf(padded, Math.toIntExact(ends.getLast()));
        assertThat(padded).hasSizeGreaterThan(log.length);
        for (int place = 0; place < log.length; place++) {
            long at = place;
            int whole = (int) ends.stream().filter(end -> end <= at).count() - 1;
            byte[] changed = padded.clone();
            changed[place] ^= 0x10;
            Files.write(crashedLog, changed);
            if (whole == 2) {
                assertThat(crashedKeys()).isEqualTo(keys(2));
            } else {
                assertThatIOException().isThrownBy(this::crashedKeys).withMessageContaining("damaged");
            }
            if (whole >= 0) {
                Files.write(crashedLog, Arrays.copyOf(log, place));
                assertThat(crashedKeys()).isEqualTo(keys(whole));
            }
        }
        Files.write(crashedLog, Arrays.copyOf(log, log.length + 4096));
        assertThat(crashedKeys()).isEqualTo(keys(3));
        Files.delete(crashedLog);
        assertThatIOException().isThrownBy(() -> Store.open(crashed)).withMessageContaining("crashed.kith.wal");
    }

    @Test
    void anyWriterTakesOverTheLogOfACrash() throws IOException {
        crashAfter(3);
        KithFile.update(crashed, file -> file.put("note", "kept"));
        assertThat(crashedLog).doesNotExist();
        try (Store store = Store.open(crashed)) {
            store.put("k3", POINT);
        }
        assertThat(crashedKeys()).isEqualTo(keys(4));
        try (KithFile file = KithFile.open(crashed)) {
            assertThat(file.text("note")).isEqualTo("kept");
        }
    }

    @Test
    void otherWritersAreToldAndAUsersFileIsNeverTakenForALog() throws IOException {
        try (Store store = Store.open(path)) {
            store.put("a", POINT);
            assertThatIOException().isThrownBy(() -> Store.open(path)).withMessageContaining("open as a store");
            assertThatIOException()
                    .isThrownBy(() -> Index.update(path, index -> index.remove(0)))
                    .withMessageContaining("open as a store");
        }
        Path notes = Files.writeString(directory.resolve("store.kith.wal"), "a user's notes on walruses, at length");
        Index.update(path, index -> index.remove(0));
        assertThatIOException().isThrownBy(() -> Store.open(path)).withMessageContaining("another file has it");
        assertThat(notes).content().contains("walruses");
    }

    @Test
    void writersThatWaitShareOneFlush() throws Exception {
        AtomicInteger flushes = new AtomicInteger();
        Semaphore gate = new Semaphore(0);
        Path slow = new FaultyFileSystem((operation, file) -> {
                    if (operation.equals("force")
                            && file.toString().endsWith(".wal")
                            && flushes.getAndIncrement() == 0) {
                        gate.acquireUninterruptibly();
                    }
                })
                .wrap(path);
        try (Store store = Store.open(slow)) {
            List<Thread> writers = new ArrayList<>();
            for (String key : keys(8)) {
                Thread writer = Thread.ofPlatform().start(() -> store.put(key, POINT));
                writers.add(writer);
                while (writer.getState() != Thread.State.WAITING || flushes.get() == 0) {
                    Thread.sleep(Duration.ofMillis(1));
                }
            }
            assertThat(store.search(POINT, 9)).isEmpty();
            gate.release();
            for (Thread writer : writers) {
                writer.join();
            }
            assertThat(store.keys()).isEqualTo(keys(8));
            assertThat(flushes).hasValue(2);
        }
    }

    @Test
    void anInterruptedWriterHarmsNeitherItsChangeNorTheNext() throws IOException {
        try (Store store = Store.open(path)) {
            Thread.currentThread().interrupt();
            store.put("k0", POINT);
            assertThat(Thread.interrupted()).isTrue();
            store.put("k1", POINT);
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        try (Store store = Store.open(path)) {
            assertThat(store.keys()).isEqualTo(keys(2));
        }
    }

    @Test
    void aCopyIsConsistentWhileWritesGoOn() throws Exception {
        try (Store store = Store.builder().checkpointBytes(5000).open(path);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            var writing = threads.submit(() -> {
                for (int size = 0; size < 3000; size += 30) {
                    List<String> added = keys(size + 30).subList(size, size + 30);
                    store.change(batch -> added.forEach(key -> batch.put(key, POINT, Map.of("key", key))));
                }
            });
            do {
                store.save(crashed);
                List<String> copied = crashedKeys();
                assertThat(copied).isEqualTo(keys(copied.size() / 30 * 30));
            } while (!writing.isDone());
            writing.get();
        }
    }

    /** Copies the files of an open store after some changes, and returns where each frame starts and the last ends. */
    private List<Long> crashAfter(int changes) throws IOException {
        Path log = directory.resolve("store.kith.wal");
        try (Store store = Store.open(path)) {
            List<Long> ends = new ArrayList<>(List.of(Files.size(log)));
            for (String key : keys(changes)) {
                store.put(key, POINT);
                ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(log)).order(ByteOrder.LITTLE_ENDIAN);
                ends.add(ends.getLast() + 3 * Integer.BYTES + bytes.getInt(Math.toIntExact(ends.getLast())));
            }
            Files.copy(path, crashed);
            Files.copy(log, crashedLog);
            return ends;
        }
    }

    private List<String> crashedKeys() throws IOException {
        try (Store store = Store.openReadOnly(crashed)) {
            return store.keys();
        }
    }

    private static List<String> keys(int count) {
        return IntStream.range(0, count).mapToObj(i -> "k" + i).toList();
    }
}
