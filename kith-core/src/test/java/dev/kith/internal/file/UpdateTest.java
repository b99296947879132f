package dev.kith.internal.file;

import static dev.kith.internal.segment.EveryMethod.Data.line;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.Child;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A small file is replaced by each update, and a large one is appended to. */
@DisabledOnOs(OS.WINDOWS)
class UpdateTest {
    private static final int COLUMNS = 1024;
    private static final int SMALL = 3;
    private static final int LARGE = 9000;

    @TempDir
    Path directory;

    private Path path;

    @BeforeEach
    void name() {
        path = directory.resolve("index.kith");
    }

    /** Adds rows that hold their own ids, in one update for each, on several threads. */
    static final class Adder {
        private Adder() {}

        public static void main(String[] arguments) {
            IntStream.range(0, Integer.parseInt(arguments[1])).parallel().forEach(_ -> {
                try {
                    Index.update(Path.of(arguments[0]), index -> index.add(row(index.nextId())));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                System.out.println("added");
            });
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void noUpdateIsLostAndReadersSeeWholeFiles(int size) throws Exception {
        save(size);
        List<Child> children = List.of(
                Child.start(Adder.class, path, 12),
                Child.start(Adder.class, path, 12),
                Child.start(Adder.class, path, 12));
        for (int seen = size;
                children.stream().anyMatch(child -> child.process().isAlive()); ) {
            int now = checkedSize(size);
            assertThat(now).isGreaterThanOrEqualTo(seen);
            seen = now;
        }
        for (Child child : children) {
            child.finish(0);
        }
        assertThat(checkedSize(size)).isEqualTo(size + 36);
        assertNoLitter();
    }

    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void aKillLeavesAWholeFileThatTheNextUpdateTidies(int size) throws Exception {
        save(size);
        Random random = new Random(size);
        for (int kill = 0; kill < 2; kill++) {
            int before = checkedSize(size);
            Process adder = Child.start(Adder.class, path, 1000).process();
            assertThat(adder.inputReader().lines().anyMatch("added"::equals)).isTrue();
            Thread.sleep(random.nextInt(30));
            adder.destroyForcibly().waitFor();
            assertThat(checkedSize(size)).isGreaterThan(before);
        }
        Index.update(path, _ -> {});
        assertNoLitter();
    }

    /** The shell's limit on the size of a file, in blocks of 512 bytes, stands for a full disk. */
    @ParameterizedTest
    @ValueSource(ints = {SMALL, LARGE})
    void aFullDiskLeavesTheOldFile(int size) throws Exception {
        save(size);
        byte[] before = Files.readAllBytes(path);
        long blocks = size == SMALL ? 1 : before.length / 512 + 2;
        List<String> limited = List.of("sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh");
        assertThat(Child.startWithin(limited, Adder.class, path, 1).finish(1)).contains(path + " cannot be saved");
        assertThat(path).hasBinaryContent(before);
        assertNoLitter();
    }

    @Test
    void aLargeFileGrowsInPlaceUntilTooMuchOfItIsUnused() throws IOException {
        save(LARGE);
        long fresh = Files.size(path);
        Object identity = Files.getAttribute(path, "fileKey");
        Files.write(path, new byte[100_000], APPEND); // As a killed append leaves it.
        try (Index reader = Index.open(path)) {
            Index.update(path, index -> index.add(row(LARGE)));
            assertThat(Files.getAttribute(path, "fileKey")).isEqualTo(identity);
            assertThat(Files.size(path) - fresh).isBetween(1L, 10_000L);
            assertThat(reader.size()).isEqualTo(LARGE);
        }
        for (int round = 0; round < 8; round++) {
            String note = Integer.toString(round).repeat(2 << 20);
            KithFile.update(path, file -> file.put("note", note));
            assertThat(Files.size(path)).isLessThan(fresh * 5 / 4);
        }
        assertThat(checkedSize(LARGE)).isEqualTo(LARGE + 1);
    }

    @Test
    void everySmallSaveOfALargeIndexAppends() throws IOException {
        save(LARGE);
        Object identity = Files.getAttribute(path, "fileKey");
        try (Index opened = Index.open(path)) {
            for (int id = LARGE; id < LARGE + 3; id++) {
                long before = Files.size(path);
                opened.put(id, row(id));
                opened.save(path);
                assertThat(Files.getAttribute(path, "fileKey")).isEqualTo(identity);
                assertThat(Files.size(path) - before).isBetween(1L, 20_000L);
            }
        }
        assertThat(checkedSize(LARGE)).isEqualTo(LARGE + 3);
    }

    @Test
    void theOwnerAndTheGroupStay() throws IOException {
        save(SMALL);
        assumeTrue(Files.getAttribute(path, "unix:uid").equals(0), "only root can give a file away");
        Files.setAttribute(path, "unix:uid", 1234);
        Files.setAttribute(path, "unix:gid", 5678);
        Index.update(path, index -> index.add(row(SMALL)));
        assertThat(Files.readAttributes(path, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 5678));
    }

    @Test
    void aDanglingLinkIsFollowed() throws IOException {
        Path link = Files.createSymbolicLink(directory.resolve("link.kith"), path.getFileName());
        line(Method.scan(), 1).save(link);
        assertThat(link).isSymbolicLink();
        assertThat(path).isRegularFile();
    }

    @Test
    void aSignalDuringAnUpdateLeavesNothingBehind() throws Exception {
        save(SMALL);
        Process staller = Child.start(Staller.class, path).process();
        assertThat(staller.inputReader().readLine()).isEqualTo("writing");
        staller.toHandle().destroy();
        staller.waitFor();
        assertNoLitter();
    }

    /** Stops for good with a file locked and a replacement half written. */
    static final class Staller {
        private Staller() {}

        public static void main(String[] arguments) throws IOException {
            Path path = Path.of(arguments[0]);
            KithFile.update(path, _ -> {
                try (FileReplacement _ = FileReplacement.of(path)) {
                    System.out.println("writing");
                    new Semaphore(0).acquireUninterruptibly();
                }
            });
        }
    }

    @Test
    void aLargeFileThatAnotherHasChangedIsNotAppendedTo() throws IOException {
        save(LARGE);
        try (Index opened = Index.open(path)) {
            line(Method.scan(), 1).save(path);
            opened.add(row(LARGE));
            opened.save(path);
        }
        assertThat(checkedSize(LARGE)).isEqualTo(LARGE + 1);
    }

    @Test
    void aChangeThatThrowsSavesNothing() throws IOException {
        save(SMALL);
        assertThatThrownBy(() -> Index.update(path, index -> {
                    index.remove(0);
                    index.add(new double[] {1});
                }))
                .hasMessageContaining("has 1 columns");
        assertThatThrownBy(() -> KithFile.update(path, file -> file.save(path)))
                .hasMessageContaining("within its own update");
        assertThat(checkedSize(SMALL)).isEqualTo(SMALL);
        assertNoLitter();
    }

    @Test
    void linksAndPermissionsStay() throws IOException {
        save(SMALL);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(directory.resolve("link.kith"), path);
        Index.update(link, index -> index.add(row(SMALL)));
        assertThat(link).isSymbolicLink();
        assertThat(checkedSize(SMALL)).isEqualTo(SMALL + 1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                .isEqualTo("rw-------");
    }

    @Test
    void aPathThatCannotTakeAFileIsNamed() {
        Index index = line(Method.scan(), 1);
        assertThatThrownBy(() -> index.save(directory)).hasMessageEndingWith("it is not a regular file");
        assertThatThrownBy(() -> index.save(path.resolve("x"))).hasMessageEndingWith("its directory does not exist");
    }

    private static float[] row(long id) {
        float[] row = new float[COLUMNS];
        row[0] = (float) id;
        return row;
    }

    private void save(int size) throws IOException {
        Index.builder()
                .method(Method.scan())
                .expectedQueries(1)
                .build(Vectors.generate(size, COLUMNS, Precision.FLOAT, (row, point) -> point[0] = row))
                .save(path);
    }

    private int checkedSize(int first) throws IOException {
        try (Index index = Index.open(path)) {
            assertThat(index.ids()).isEqualTo(LongStream.range(0, index.size()).toArray());
            for (int id = first; id < index.size(); id++) {
                assertThat(index.vector(id)[0]).isEqualTo(id);
            }
            return index.size();
        }
    }

    private void assertNoLitter() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactly(path);
        }
    }
}
