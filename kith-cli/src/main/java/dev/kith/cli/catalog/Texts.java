package dev.kith.cli.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.AbstractList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Strings in a section of a file, each read only when it is asked for. For n strings, the section holds n + 1 offsets
 * from its own start, and then the UTF-8 bytes that lie between them.
 */
public final class Texts extends AbstractList<String> {
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final MemorySegment section;

    /** The strings of a section that {@link #encode} made. */
    public Texts(MemorySegment section) {
        this.section = section;
    }

    static MemorySegment encode(List<String> texts) {
        return encode(texts.size(), texts::get);
    }

    /** Asks for each string twice, to measure and to copy it, so that no copy of a large column is on the heap. */
    public static MemorySegment encode(int count, IntFunction<String> texts) {
        long at = Long.BYTES * (count + 1L);
        long size = at;
        for (int i = 0; i < count; i++) {
            size += texts.apply(i).getBytes(UTF_8).length;
        }
        MemorySegment section = Arena.ofAuto().allocate(size);
        section.setAtIndex(LONG, 0, at);
        for (int i = 0; i < count; i++) {
            byte[] bytes = texts.apply(i).getBytes(UTF_8);
            MemorySegment.copy(bytes, 0, section, ValueLayout.JAVA_BYTE, at, bytes.length);
            at += bytes.length;
            section.setAtIndex(LONG, i + 1L, at);
        }
        return section;
    }

    @Override
    public int size() {
        return (int) (section.get(LONG, 0) / Long.BYTES - 1);
    }

    @Override
    public String get(int i) {
        long start = section.getAtIndex(LONG, i);
        long end = section.getAtIndex(LONG, i + 1L);
        return new String(section.asSlice(start, end - start).toArray(ValueLayout.JAVA_BYTE), UTF_8);
    }
}
