package dev.kith.internal.file;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Sections;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that has passed all its checks, mapped or in memory. */
public final class Container implements AutoCloseable {
    /** The buffer grows by this factor as bytes arrive, so a false length cannot force a large allocation. */
    private static final int GROWTH = 16;

    final FileHeader header;
    final MemorySegment bytes;
    final SectionDirectory directory;

    private final String name;
    private final @Nullable Arena mapping;

    private Container(String name, FileHeader header, MemorySegment bytes, @Nullable Arena mapping) throws IOException {
        this.name = name;
        this.header = header;
        this.bytes = bytes;
        this.mapping = mapping;
        this.directory = checkedDirectory();
        FileBody body = new FileBody();
        body.add(bytes.asSlice(FileHeader.BYTES, header.directoryOffset() - FileHeader.BYTES));
        int block = Arrays.mismatch(body.checksums(new int[0]), directory.checksums());
        if (block >= 0) {
            long start = FileHeader.BYTES + (long) block * FileBody.BLOCK;
            throw damaged(name, "the block at byte " + start + " does not match its checksum");
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // The container takes over the arena, and closes it.
    public static Container open(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a directory, not a Kith file");
        }
        Arena arena = Arena.ofShared();
        try (FileChannel channel = FileChannel.open(path)) {
            FileHeader header = FileHeader.parse(FileHeader.bytesOf(channel), path.toString());
            if (channel.size() < header.length()) {
                throw cut(path.toString(), channel.size(), header);
            }
            MemorySegment bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, header.length(), arena);
            return new Container(path.toString(), header, bytes, arena);
        } catch (IOException | RuntimeException e) {
            arena.close();
            throw e;
        }
    }

    /** Reads one file from a stream, and nothing after it. */
    public static Container read(InputStream in) throws IOException {
        String name = "the stream";
        byte[] start = in.readNBytes(FileHeader.BYTES);
        FileHeader header = FileHeader.parse(start, name);
        MemorySegment bytes = Memory.of(start);
        byte[] stretch = new byte[(int) Math.min(header.length(), FileBody.BLOCK)];
        for (long at = start.length; at < header.length(); ) {
            int count = in.readNBytes(stretch, 0, (int) Math.min(stretch.length, header.length() - at));
            if (count == 0) {
                throw cut(name, at, header);
            }
            if (at + count > bytes.byteSize()) {
                bytes = Memory.allocate(Math.min(header.length(), GROWTH * (at + count)))
                        .copyFrom(bytes);
            }
            MemorySegment.copy(stretch, 0, bytes, Layouts.BYTE, at, count);
            at += count;
        }
        return new Container(name, header, bytes.asReadOnly(), null);
    }

    /** The kind that a file's header states, or nothing if the file does not begin as a Kith file does. */
    public static Optional<String> kindOf(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(path)) {
            byte[] start = FileHeader.bytesOf(channel);
            return FileHeader.hasMagic(start)
                    ? Optional.of(FileHeader.parse(start, path.toString()).kind())
                    : Optional.empty();
        }
    }

    public static IOException damaged(String name, String sign) {
        return new IOException(name + " is damaged: " + sign);
    }

    /** What messages call the file. */
    public String name() {
        return name;
    }

    public String kind() {
        return header.kind();
    }

    public Sections sections() {
        Sections sections = new Sections();
        for (SectionDirectory.Entry entry : directory.entries()) {
            sections.put(entry.name(), bytes.asSlice(entry.offset(), entry.length()));
        }
        return sections;
    }

    @Override
    public synchronized void close() {
        if (mapping != null && mapping.scope().isAlive()) {
            mapping.close();
        }
    }

    private SectionDirectory checkedDirectory() throws IOException {
        MemorySegment stored = bytes.asSlice(header.directoryOffset());
        if (FileBody.checksum(stored) != header.directoryChecksum()) {
            throw damaged(name, "its directory does not match its checksum");
        }
        try {
            return SectionDirectory.parse(stored, header.directoryOffset());
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new IOException(name + " is damaged: its directory is impossible", e);
        }
    }

    private static IOException cut(String name, long size, FileHeader header) {
        return damaged(name, "it is cut off after " + size + " of its " + header.length() + " bytes");
    }
}
