package dev.kith.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.internal.store.Memory;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The end of a file: where each section lies, and the checksum of each block of the body. */
record SectionDirectory(List<Entry> entries, int[] checksums) {
    private static final int ENTRY_BYTES = 2 * Long.BYTES + Short.BYTES;

    record Entry(String name, long offset, long length) {}

    /** Reads a directory that follows a body ending at {@code end}. It throws if a size or a place is impossible. */
    static SectionDirectory parse(MemorySegment bytes, long end) {
        ByteBuffer buffer = bytes.asByteBuffer().order(LITTLE_ENDIAN);
        List<Entry> entries = new ArrayList<>();
        for (int left = buffer.getInt(); left > 0; left--) {
            long offset = buffer.getLong();
            long length = buffer.getLong();
            Objects.checkFromIndexSize(offset - FileHeader.BYTES, length, end - FileHeader.BYTES);
            byte[] name = new byte[Short.toUnsignedInt(buffer.getShort())];
            buffer.get(name);
            entries.add(new Entry(new String(name, UTF_8), offset, length));
        }
        int[] checksums = new int[FileBody.blocks(end - FileHeader.BYTES)];
        buffer.asIntBuffer().get(checksums);
        return new SectionDirectory(entries, checksums);
    }

    MemorySegment bytes() {
        int size = Integer.BYTES * (1 + checksums.length);
        for (Entry entry : entries) {
            size += ENTRY_BYTES + entry.name.getBytes(UTF_8).length;
        }
        ByteBuffer buffer = ByteBuffer.allocate(size).order(LITTLE_ENDIAN).putInt(entries.size());
        for (Entry entry : entries) {
            byte[] name = entry.name.getBytes(UTF_8);
            buffer.putLong(entry.offset).putLong(entry.length);
            buffer.putShort((short) name.length).put(name);
        }
        buffer.asIntBuffer().put(checksums);
        return Memory.of(buffer.array());
    }
}
