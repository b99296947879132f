package dev.kith.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The stored state of an index or a model, as named ranges of bytes. Each part saves itself into sections and opens
 * itself from them, so the file that holds them knows nothing about any method.
 */
public final class Sections {
    private final SortedMap<String, MemorySegment> all;
    private final String prefix;

    public Sections() {
        this(new TreeMap<>(), "");
    }

    private Sections(SortedMap<String, MemorySegment> all, String prefix) {
        this.all = all;
        this.prefix = prefix;
    }

    /** A view of the sections whose names begin with {@code name/}. */
    public Sections under(String name) {
        return new Sections(all, prefix + name + "/");
    }

    /** The sections of this view by their full names. */
    public SortedMap<String, MemorySegment> all() {
        return Collections.unmodifiableSortedMap(all.subMap(prefix, prefix + Character.MAX_VALUE));
    }

    /** Adds a segment without copying it. */
    public Sections put(String name, MemorySegment segment) {
        all.put(prefix + name, segment);
        return this;
    }

    /** Adds the sections of another view, by their names within it. */
    public Sections putAll(Sections other) {
        other.all().forEach((name, segment) -> put(name.substring(other.prefix.length()), segment));
        return this;
    }

    public Sections put(String name, int[] values) {
        return put(name, Memory.of(values));
    }

    public Sections put(String name, long[] values) {
        return put(name, Memory.of(values));
    }

    public Sections put(String name, float[] values) {
        return put(name, Memory.of(values));
    }

    public Sections put(String name, double[] values) {
        return put(name, Memory.of(values));
    }

    public Sections put(String name, String text) {
        return put(name, Memory.of(text.getBytes(UTF_8)));
    }

    public boolean has(String name) {
        return all.containsKey(prefix + name);
    }

    public MemorySegment segment(String name) {
        MemorySegment segment = all.get(prefix + name);
        if (segment == null) {
            throw new IllegalArgumentException("the section " + prefix + name + " is missing");
        }
        return segment;
    }

    public int[] ints(String name) {
        return segment(name).toArray(Layouts.INT);
    }

    public long[] longs(String name) {
        return segment(name).toArray(Layouts.LONG);
    }

    public float[] floats(String name) {
        return segment(name).toArray(Layouts.FLOAT);
    }

    public double[] doubles(String name) {
        return segment(name).toArray(Layouts.DOUBLE);
    }

    public String text(String name) {
        return new String(segment(name).toArray(Layouts.BYTE), UTF_8);
    }
}
