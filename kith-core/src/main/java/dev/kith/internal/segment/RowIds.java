package dev.kith.internal.segment;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.OptionalLong;

/** The ids of a segment's rows. They ascend, so an engine that breaks ties by row breaks them by id. */
public sealed interface RowIds {
    int size();

    long get(int row);

    /** The row that has an id, or a negative number. */
    int find(long id);

    void save(Sections sections);

    /** The compact form of ids that ascend strictly. */
    static RowIds of(long[] ascending) {
        int size = ascending.length;
        if (size == 0 || ascending[size - 1] - ascending[0] == size - 1) {
            return new Range(size == 0 ? 0 : ascending[0], size);
        }
        return size <= WriteBuffer.MAX_ROWS ? new Few(ascending) : new Many(Memory.of(ascending));
    }

    /** The id that prints as this text, if there is one: {@code 007} is not 7. */
    static OptionalLong parse(String text) {
        if (text.isEmpty()
                || !Character.isDigit(text.charAt(text.length() - 1))
                || !(Character.isDigit(text.charAt(0)) || text.charAt(0) == '-')) {
            return OptionalLong.empty();
        }
        try {
            long id = Long.parseLong(text);
            return Long.toString(id).equals(text) ? OptionalLong.of(id) : OptionalLong.empty();
        } catch (NumberFormatException _) {
            return OptionalLong.empty();
        }
    }

    static RowIds open(Sections sections) {
        if (sections.has("ids")) {
            return new Many(sections.segment("ids"));
        }
        long[] range = sections.longs("id-range");
        return new Range(range[0], Math.toIntExact(range[1]));
    }

    /** Consecutive ids. */
    record Range(long first, int size) implements RowIds {
        @Override
        public long get(int row) {
            return first + row;
        }

        @Override
        public int find(long id) {
            return Long.compareUnsigned(id - first, size) < 0 ? (int) (id - first) : -1;
        }

        @Override
        public void save(Sections sections) {
            sections.put("id-range", new long[] {first, size});
        }
    }

    /** Ids on the heap, where the buffer can make a new list for each addition at little cost. */
    record Few(long[] ids) implements RowIds {
        @Override
        public int size() {
            return ids.length;
        }

        @Override
        public long get(int row) {
            return ids[row];
        }

        @Override
        public int find(long id) {
            return Arrays.binarySearch(ids, id);
        }

        @Override
        public void save(Sections sections) {
            sections.put("ids", ids);
        }
    }

    /** Ids outside the heap, perhaps mapped. */
    record Many(MemorySegment ids) implements RowIds {
        @Override
        public int size() {
            return (int) (ids.byteSize() / Long.BYTES);
        }

        @Override
        public long get(int row) {
            return ids.getAtIndex(Layouts.LONG, row);
        }

        @Override
        public int find(long id) {
            int row = 0;
            for (int length = size(); length > 1; length -= length / 2) {
                row += get(row + length / 2) <= id ? length / 2 : 0;
            }
            return get(row) == id ? row : -1;
        }

        @Override
        public void save(Sections sections) {
            sections.put("ids", ids);
        }
    }
}
