package dev.kith;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Who owns which memory, and when it is freed. */
class OwnershipTest {
    private static final double[] POINT = new double[64];

    private Path path;

    @BeforeEach
    void name(@TempDir Path directory) {
        path = directory.resolve("index.kith");
    }

    @Test
    void rowsOutliveTheIndexOrTheMemoryThatTheyCameFrom() throws IOException {
        Index expected = plain().build(gaussian(500, 64, 0));
        expected.save(path);
        Index added = plain().build(gaussian(0, 64, 0));
        Index built;
        try (Index shard = Index.open(path)) {
            added.add(shard.vectors());
            built = plain().build(shard.vectors());
        }
        Index wrapped = plain().build(gaussian(0, 64, 0));
        try (Arena arena = Arena.ofShared()) {
            MemorySegment rows = expected.vectors().segment();
            wrapped.add(Vectors.wrap(arena.allocate(rows.byteSize()).copyFrom(rows), 64, Precision.FLOAT));
        }
        Vectors ofMerged = added.vectors();
        added.close();

        for (Index index : List.of(built, wrapped, plain().build(ofMerged))) {
            assertThat(index.search(POINT, 5)).isEqualTo(expected.search(POINT, 5));
            index.save(path);
        }
    }

    @Test
    void aReplacedSegmentIsFreedWhenItsLastSearchEnds() {
        Index index = plain().build(gaussian(0, 64, 0));
        index.add(gaussian(1000, 64, 0));
        Neighbors expected = index.search(POINT, 5);
        MemorySegment.Scope old = memoryOf(index);
        AtomicBoolean isFirst = new AtomicBoolean(true);

        Neighbors found = index.search(POINT, Query.nearest(5).where(_ -> {
            if (isFirst.getAndSet(false)) {
                index.add(gaussian(1000, 64, 1));
            }
            return old.isAlive();
        }));

        assertThat(found).isEqualTo(expected);
        assertThat(old.isAlive()).isFalse();
        MemorySegment.Scope current = memoryOf(index);
        index.close();
        assertThat(current.isAlive()).isFalse();
    }

    @Test
    void aSearchThatIsUnderWayOutlastsClose() throws IOException {
        Index built = plain().build(gaussian(1000, 64, 0));
        built.save(path);
        Index opened = Index.open(path);
        MemorySegment.Scope mapping = memoryOf(opened);

        Neighbors found = opened.search(POINT, Query.nearest(5).where(_ -> {
            opened.close();
            return true;
        }));

        assertThat(found).isEqualTo(built.search(POINT, 5));
        assertThat(mapping.isAlive()).isFalse();
        assertThatThrownBy(() -> opened.search(POINT, 1)).hasMessage("the index is closed");
    }

    @Test
    @Timeout(300)
    void aDroppedIndexIsUnmappedButNotASectionThatTheUserHolds() throws Exception {
        KithFile.create(KithFile.INDEX)
                .put(plain().build(gaussian(9, 64, 0)))
                .put("note", "x")
                .save(path);
        MemorySegment note = KithFile.open(path).segment("note");
        MemorySegment.Scope mapping = memoryOf(Index.open(path));
        while (mapping.isAlive()) {
            System.gc();
            Thread.sleep(Duration.ofMillis(10));
        }
        assertThat(note.scope().isAlive()).isTrue();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aMappedIndexLargerThanTheMemoryCanBeMerged() throws Exception {
        plain().build(Vectors.generate(40_000, 256, Precision.FLOAT, (row, point) -> point[row % 256] = row))
                .save(path);
        assertThat(Child.start(Remover.class, path).finish(0))
                .contains("35000 rows, 35000 copied, from the disk: true");
    }

    /** Runs with 24 MB of heap and as much outside it, on 40 MB of rows. */
    static final class Remover {
        private Remover() {}

        public static void main(String[] arguments) throws IOException {
            try (Index index = Index.open(Path.of(arguments[0]))) {
                index.remove(LongStream.range(0, 5000).toArray());
                boolean isSpilled = Files.readString(Path.of("/proc/self/maps")).contains("/.kith-");
                System.out.println(
                        index.size() + " rows, " + index.vectors().size() + " copied, from the disk: " + isSpilled);
            }
        }
    }

    @Test
    void aMergeThatRunsOutOfMemoryWaitsAndTheChangeIsMade() {
        Index index = Index.builder().method(Method.kdTree()).build(gaussian(1000, 2, 0));
        index.setProgress((_, _, _) -> {
            throw new OutOfMemoryError("no room");
        });

        assertThat(index.remove(LongStream.range(0, 400).toArray())).isEqualTo(400);
        index.add(gaussian(300, 2, 1));
        assertThatThrownBy(index::compact).hasMessage("no room");

        List<Neighbors> before = index.searchSelf(3);
        index.setProgress(Progress.NONE);
        index.compact();
        assertThat(index.searchSelf(3)).hasSize(900).isEqualTo(before);
    }

    @Test
    void readingOneRowCopiesNoOthers() {
        Vectors rows = gaussian(10_000, 3, 0);
        Vectors copies = Vectors.generate(10_000, 3, Precision.DOUBLE, (row, point) -> point[0] = row % 7);
        for (Vectors table : List.of(rows, copies)) {
            Index tree = Index.builder().method(Method.kdTree()).build(table);
            LongFunction<MemorySegment> refusing = bytes -> fail("allocated %d bytes", bytes);

            assertThat(Memory.using(refusing, () -> tree.vector(77))).isEqualTo(table.row(77));
        }
    }

    private static Index.Builder plain() {
        return Index.builder().method(Method.scan()).metric(Metric.MANHATTAN).expectedQueries(1);
    }

    private static MemorySegment.Scope memoryOf(Index index) {
        Rows rows = index.snapshot().segments()[0].engine().rows();
        return rows.data().scope();
    }
}
