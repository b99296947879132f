package dev.kith.internal.store;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Where an index that came from a file puts the blocks that are too large for memory. They are mapped from files that
 * have no name, which the operating system pages out as it needs to and deletes even after a kill.
 *
 * @param directory null for an index that lives in memory
 */
public record SpillDirectory(@Nullable Path directory) {
    public static final SpillDirectory NONE = new SpillDirectory(null);

    /** One build may keep a quarter of the heap's size in memory. */
    private static final long MAX_RESIDENT_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private static final int ZEROS_PER_WRITE = 1 << 20;

    /** The directory of a file or, if that is read-only, the system's temporary one. */
    public static SpillDirectory beside(Path file) {
        Path parent = file.toAbsolutePath().getParent();
        return new SpillDirectory(
                parent != null && Files.isWritable(parent) ? parent : Path.of(System.getProperty("java.io.tmpdir")));
    }

    /** A zeroed block that the garbage collector frees. */
    public MemorySegment collected(long bytes) {
        return takes(bytes) ? map(bytes, Arena.ofAuto()) : Memory.collected(bytes);
    }

    boolean takes(long residentBytes) {
        return directory != null && residentBytes > MAX_RESIDENT_BYTES;
    }

    /** Writes the zeros out, since a full disk under a sparse mapping would fail later, at any store into it. */
    MemorySegment map(long bytes, Arena arena) {
        try (FileChannel channel =
                FileChannel.open(Files.createTempFile(directory, ".kith-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE)) {
            ByteBuffer zeros = ByteBuffer.allocate(ZEROS_PER_WRITE);
            for (long at = 0; at < bytes; ) {
                at += channel.write(zeros.clear().limit((int) Math.min(ZEROS_PER_WRITE, bytes - at)));
            }
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
        } catch (ClosedByInterruptException _) {
            throw new CancellationException("interrupted while merging");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + bytes + " bytes of scratch space in " + directory, e);
        }
    }
}
