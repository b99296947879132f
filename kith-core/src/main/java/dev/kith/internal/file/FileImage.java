package dev.kith.internal.file;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kith.internal.store.Sections;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file as it is to be written: sections given their places, with the directory and header that follow from them. */
public final class FileImage {
    /** A smaller file is written anew, which is quick and leaves nothing unused in it. */
    private static final long MIN_APPEND_BYTES = 32 << 20;

    /** An append may leave at most one part in this many of a file unused. */
    private static final int UNUSED_RATIO = 8;

    private final FileBody body = new FileBody();
    private final MemorySegment directory;
    private final FileHeader header;

    /** Lays out a new file, or with a base, one that starts with all of that and shares its sections. */
    private FileImage(String kind, Sections sections, @Nullable Container base) {
        int[] known = {};
        if (base != null) {
            body.add(base.bytes.asSlice(FileHeader.BYTES));
            int[] checksums = base.directory.checksums();
            known = Arrays.copyOf(checksums, checksums.length - 1);
        }
        List<SectionDirectory.Entry> entries = new ArrayList<>();
        sections.all().forEach((name, section) -> {
            long offset = base != null && holds(base, section)
                    ? section.address() - base.bytes.address()
                    : FileHeader.BYTES + body.add(section);
            entries.add(new SectionDirectory.Entry(name, offset, section.byteSize()));
        });
        directory = new SectionDirectory(entries, body.checksums(known)).bytes();
        long end = FileHeader.BYTES + body.length();
        header = new FileHeader(kind, end, end + directory.byteSize(), FileBody.checksum(directory));
    }

    /** The same sections always give the same bytes. */
    public static FileImage of(String kind, Sections sections) {
        return new FileImage(kind, sections, null);
    }

    /**
     * Saves by appending, if the path still holds the file that the sections mostly came from, and that is large. The
     * caller holds the lock.
     *
     * @return whether it did
     */
    public static boolean append(Path path, Sections sections, Container base) throws IOException {
        if (!paysToAppend(sections, base) || !Files.exists(path)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            long end = base.header.length();
            if (!Arrays.equals(FileHeader.bytesOf(channel), base.header.bytes()) || channel.size() < end) {
                return false;
            }
            FileImage image = new FileImage(base.kind(), sections, base);
            // No reader maps beyond the end, so what a failed or killed append left there can be cut off.
            channel.truncate(end).position(end);
            try {
                image.writeFrom(end, channel);
                channel.force(true);
            } catch (IOException e) {
                if (channel.isOpen()) {
                    channel.truncate(end);
                }
                throw e;
            }
            // The commit: one write within one sector.
            FileBody.write(ByteBuffer.wrap(image.header.bytes()), channel.position(0));
            channel.force(true);
            return true;
        }
    }

    public void write(WritableByteChannel channel) throws IOException {
        FileBody.write(ByteBuffer.wrap(header.bytes()), channel);
        writeFrom(FileHeader.BYTES, channel);
    }

    private void writeFrom(long offset, WritableByteChannel channel) throws IOException {
        body.write(offset - FileHeader.BYTES, channel);
        FileBody.write(directory.asByteBuffer(), channel);
    }

    private static boolean paysToAppend(Sections sections, Container base) {
        long kept = 0;
        for (MemorySegment section : sections.all().values()) {
            kept += holds(base, section) ? section.byteSize() : 0;
        }
        return kept >= MIN_APPEND_BYTES && UNUSED_RATIO * (base.header.length() - kept) <= base.header.length();
    }

    private static boolean holds(Container base, MemorySegment section) {
        return base.bytes.asOverlappingSlice(section).isPresent();
    }
}
