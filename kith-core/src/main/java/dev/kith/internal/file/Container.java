package dev.kith.internal.file;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.SpillDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** A file that has passed all its checks, mapped or in memory. */
public final class Container {
    /** The buffer grows by this factor as bytes arrive, so a false length cannot force a large allocation. */
    private static final int GROWTH = 16;

    private final FileHeader header;
    private final MemorySegment bytes;
    private final SectionDirectory directory;
    private final String name;
    private final MemoryRegion region;

    private Container(String name, FileHeader header, MemorySegment bytes, MemoryRegion region) throws IOException {
        this.name = name;
        this.header = header;
        this.bytes = bytes;
        this.region = region;
        this.directory = checkedDirectory();
        FileBody body = new FileBody(0);
        body.add(bytes.asSlice(FileHeader.BYTES, header.directoryOffset() - FileHeader.BYTES));
        int block = Arrays.mismatch(body.checksums(new int[0]), directory.checksums());
        if (block >= 0) {
            long start = FileHeader.BYTES + (long) block * FileBody.BLOCK;
            throw damaged(name, "the block at byte " + start + " does not match its checksum");
        }
    }

    /** Maps a file. The caller takes over one hold on its region. */
    public static Container open(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a directory, not a Kith file");
        }
        MemoryRegion region = new MemoryRegion(SpillDirectory.NONE);
        try (FileChannel channel = FileChannel.open(path)) {
            FileHeader header = FileHeader.parse(FileHeader.bytesOf(channel), path.toString());
            if (channel.size() < header.length()) {
                throw cut(path.toString(), channel.size(), header);
            }
            Container container = new Container(path.toString(), header, region.map(channel, header.length()), region);
            region.retain();
            return container;
        } finally {
            region.freeIfUnused();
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
        MemoryRegion nothing = new MemoryRegion(SpillDirectory.NONE);
        nothing.retain();
        return new Container(name, header, bytes.asReadOnly(), nothing);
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

    /** Owns the mapping, if there is one. */
    public MemoryRegion region() {
        return region;
    }

    /** Where the sections lie, so that a save can leave them there. */
    public SavedFile saved() {
        SavedFile saved = new SavedFile(header, directory.checksums());
        for (SectionDirectory.Entry entry : directory.entries()) {
            saved.remember(bytes.asSlice(entry.offset(), entry.length()), entry.offset());
        }
        return saved;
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
