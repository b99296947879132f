package dev.kith.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.MemorySegment;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/**
 * A list of texts in a file. One section holds n + 1 offsets from its own start and then the UTF-8 bytes between them,
 * and each text is decoded on demand. A model's short lists of names use the two sections of {@link #put} instead.
 */
public final class StoredTexts extends AbstractList<String> implements RandomAccess {
    private final MemorySegment section;

    /** The texts of a section that {@link #encode} made. */
    public StoredTexts(MemorySegment section) {
        this.section = section;
    }

    public static MemorySegment encode(List<String> texts) {
        return encode(texts.size(), texts::get);
    }

    /** Asks for each text twice, to measure and to copy it, so that no copy of a large column is on the heap. */
    public static MemorySegment encode(int count, IntFunction<String> texts) {
        long at = Long.BYTES * (count + 1L);
        long size = at;
        for (int i = 0; i < count; i++) {
            size += texts.apply(i).getBytes(UTF_8).length;
        }
        MemorySegment section = Memory.allocate(size);
        section.setAtIndex(Layouts.LONG, 0, at);
        for (int i = 0; i < count; i++) {
            byte[] bytes = texts.apply(i).getBytes(UTF_8);
            MemorySegment.copy(bytes, 0, section, Layouts.BYTE, at, bytes.length);
            at += bytes.length;
            section.setAtIndex(Layouts.LONG, i + 1L, at);
        }
        return section;
    }

    /** Stores a list that is always read whole, as its lengths in UTF-16 units and its texts run together. */
    public static void put(Sections sections, String name, List<String> texts) {
        sections.under(name)
                .put("lengths", texts.stream().mapToInt(String::length).toArray())
                .put("text", String.join("", texts));
    }

    /** Reads what {@link #put} stored. */
    public static List<String> get(Sections sections, String name) {
        String joined = sections.under(name).text("text");
        int[] lengths = sections.under(name).ints("lengths");
        String[] texts = new String[lengths.length];
        for (int i = 0, start = 0; i < texts.length; start += lengths[i++]) {
            texts[i] = joined.substring(start, start + lengths[i]);
        }
        return List.of(texts);
    }

    @Override
    public int size() {
        return (int) (section.get(Layouts.LONG, 0) / Long.BYTES - 1);
    }

    @Override
    public String get(int i) {
        long start = section.getAtIndex(Layouts.LONG, i);
        long end = section.getAtIndex(Layouts.LONG, i + 1L);
        return new String(section.asSlice(start, end - start).toArray(Layouts.BYTE), UTF_8);
    }
}
