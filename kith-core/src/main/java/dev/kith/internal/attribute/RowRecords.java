package dev.kith.internal.attribute;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The encoded key and attributes of each of some rows. */
public sealed interface RowRecords {
    /** The record of a row with no key and no attributes. */
    byte[] EMPTY = {};

    /** For any number of rows, none of which has a key or an attribute. */
    static RowRecords none() {
        return new None();
    }

    /** A row's record. Callers must not change the array. */
    byte[] get(int row);

    /** The records of the first {@code count} listed rows. */
    default byte[][] getAll(int[] rows, int count) {
        byte[][] records = new byte[count][];
        Arrays.setAll(records, i -> get(rows[i]));
        return records;
    }

    void save(Sections sections);

    static RowRecords open(Sections sections) {
        return sections.has("records") ? new Packed(sections.segment("records")) : none();
    }

    /** Copies records outside the heap. It asks for each twice, to measure and to copy it. */
    static RowRecords pack(int size, IntFunction<byte[]> records) {
        long bytes = 0;
        for (int row = 0; row < size; row++) {
            bytes += records.apply(row).length;
        }
        if (bytes == 0) {
            return none();
        }
        long at = Long.BYTES * (size + 1L);
        MemorySegment section = Memory.allocate(at + bytes);
        section.setAtIndex(Layouts.LONG, 0, at);
        for (int row = 0; row < size; row++) {
            byte[] record = records.apply(row);
            MemorySegment.copy(record, 0, section, Layouts.BYTE, at, record.length);
            at += record.length;
            section.setAtIndex(Layouts.LONG, row + 1L, at);
        }
        return new Packed(section);
    }

    /** See {@link #none}. */
    record None() implements RowRecords {
        @Override
        public byte[] get(int row) {
            return EMPTY;
        }

        @Override
        public void save(Sections sections) {}
    }

    /** Records on the heap, as a change brings them. */
    record Listed(byte[][] records) implements RowRecords {
        @Override
        public byte[] get(int row) {
            return records[row];
        }

        @Override
        public void save(Sections sections) {
            pack(records.length, this::get).save(sections);
        }
    }

    /** For n rows, n + 1 offsets from the section's start, and then the records between them. */
    record Packed(MemorySegment section) implements RowRecords {

        @Override
        public byte[][] getAll(int[] rows, int count) {
            new Prefetcher().fetchRanges(section, rows, count);
            return RowRecords.super.getAll(rows, count);
        }

        @Override
        public byte[] get(int row) {
            long start = section.getAtIndex(Layouts.LONG, row);
            byte[] record = new byte[(int) (section.getAtIndex(Layouts.LONG, row + 1L) - start)];
            MemorySegment.copy(section, Layouts.BYTE, start, record, 0, record.length);
            return record;
        }

        @Override
        public void save(Sections sections) {
            sections.put("records", section);
        }
    }
}
