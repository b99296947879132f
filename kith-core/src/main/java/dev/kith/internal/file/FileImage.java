package dev.kith.internal.file;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kith.internal.store.Memory;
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

    private final FileBody body;
    private final MemorySegment directory;
    private final SavedFile saved;

    /** Adds to a body the sections that a base, if there is one, does not hold. */
    private FileImage(String kind, Sections sections, FileBody body, @Nullable SavedFile base) {
        this.body = body;
        List<SectionDirectory.Entry> entries = new ArrayList<>();
        sections.all().forEach((name, section) -> {
            long kept = base == null ? -1 : base.offsetOf(section);
            long offset = kept >= 0 ? kept : FileHeader.BYTES + body.add(section);
            entries.add(new SectionDirectory.Entry(name, offset, section.byteSize()));
        });
        int[] checksums =
                body.checksums(base == null ? new int[0] : Arrays.copyOf(base.checksums, base.checksums.length - 1));
        directory = new SectionDirectory(entries, checksums).bytes();
        long end = FileHeader.BYTES + body.length();
        saved = new SavedFile(
                new FileHeader(FileHeader.VERSION, kind, end, end + directory.byteSize(), FileBody.checksum(directory)),
                checksums);
        entries.forEach(entry -> saved.remember(sections.segment(entry.name()), entry.offset()));
    }

    /** The same sections always give the same bytes. */
    public static FileImage of(String kind, Sections sections) {
        return new FileImage(kind, sections, new FileBody(0), null);
    }

    /**
     * Saves by appending, if the path still holds the file that the sections mostly lie in, and that is large. The
     * caller holds the lock.
     *
     * @return null if it did not
     */
    static @Nullable FileImage append(Path path, Sections sections, SavedFile base, boolean isPaced)
            throws IOException {
        if (!paysToAppend(sections, base) || !Files.exists(path)) {
            return null;
        }
        try (FileChannel channel = FileChannel.open(path, READ, WRITE)) {
            FileBody body = bodyEndingIn(channel, base);
            if (body == null) {
                return null;
            }
            FileImage image = new FileImage(base.header.kind(), sections, body, base);
            long end = base.header.length();
            // No reader maps beyond the end, so what a failed or killed append left there can be cut off.
            channel.truncate(end).position(end);
            try {
                image.writeFrom(end, channel, isPaced);
                channel.force(true);
            } catch (IOException e) {
                if (channel.isOpen()) {
                    channel.truncate(end);
                }
                throw e;
            }
            // The commit: one write within one sector.
            FileBody.write(ByteBuffer.wrap(image.saved.header.bytes()), channel.position(0));
            channel.force(true);
            return image;
        }
    }

    /** Writes the whole file. A paced write flushes as it goes. */
    public void write(WritableByteChannel channel, boolean isPaced) throws IOException {
        FileBody.write(ByteBuffer.wrap(saved.header.bytes()), channel);
        writeFrom(FileHeader.BYTES, channel, isPaced);
    }

    SavedFile saved() {
        return saved;
    }

    private void writeFrom(long offset, WritableByteChannel channel, boolean isPaced) throws IOException {
        body.write(offset - FileHeader.BYTES, channel, isPaced);
        FileBody.write(directory.asByteBuffer(), channel);
    }

    /** A body that holds a file's last block and its directory, or null if the file is no longer the base. */
    private static @Nullable FileBody bodyEndingIn(FileChannel channel, SavedFile base) throws IOException {
        if (!Arrays.equals(FileHeader.bytesOf(channel), base.header.bytes())) {
            return null;
        }
        int last = base.checksums.length - 1;
        long start = FileHeader.BYTES + (long) last * FileBody.BLOCK;
        MemorySegment tail = Memory.allocate(base.header.length() - start);
        if (!FileBody.read(channel, start, tail.asByteBuffer())
                || FileBody.checksum(tail.asSlice(0, base.header.directoryOffset() - start)) != base.checksums[last]) {
            return null;
        }
        FileBody body = new FileBody(last);
        body.add(tail);
        return body;
    }

    private static boolean paysToAppend(Sections sections, SavedFile base) {
        long kept = 0;
        for (MemorySegment section : sections.all().values()) {
            kept += base.offsetOf(section) >= 0 ? section.byteSize() : 0;
        }
        return kept >= MIN_APPEND_BYTES && UNUSED_RATIO * (base.header.length() - kept) <= base.header.length();
    }
}
