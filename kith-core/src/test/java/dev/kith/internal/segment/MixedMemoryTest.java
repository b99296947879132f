package dev.kith.internal.segment;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Method;
import dev.kith.Vectors;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.SearcherPool;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A merge through the disk gives an engine some blocks that are mapped, and others that are not. */
@DisabledOnOs(OS.WINDOWS)
class MixedMemoryTest {
    @TempDir
    Path directory;

    @EveryMethod
    void anEngineAnswersAlikeWhenItsLargeBlocksAreMapped(Method method) {
        Vectors table = gaussian(2500, 32, 0);
        Rows rows = new Rows(table.segment(), RowEncoding.FLOAT, table.size(), table.dimensions());
        BuildContext context = new BuildContext(
                Distance.EUCLIDEAN, MethodSpec.parse(method.toString()), 0, Long.MAX_VALUE, Workers.ONE);

        Engine mixed = Memory.using(this::mapped, () -> Engines.build(rows, context));

        assertThat(nearest(mixed, table)).isEqualTo(nearest(Engines.build(rows, context), table));
    }

    private static int[] nearest(Engine engine, Vectors table) {
        return new SearcherPool(engine)
                .search(table.row(7), SearchRequest.nearest(10))
                .rows();
    }

    private MemorySegment mapped(long bytes) {
        try (FileChannel file = FileChannel.open(Files.createTempFile(directory, "block", ""), READ, WRITE)) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, Arena.ofAuto());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
