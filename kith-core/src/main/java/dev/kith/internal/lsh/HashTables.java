package dev.kith.internal.lsh;

import static dev.kith.internal.kernel.Layouts.INT;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;

/**
 * The rows of each table, sorted by the slot that their key falls in. Keys are not kept: two that share a slot only add
 * a few candidates to each other.
 *
 * @param starts for each table, where each slot begins among its rows, and then their end
 */
record HashTables(int size, int slots, MemorySegment starts, MemorySegment members) {
    private static final int ROWS_PER_SLOT = 2;
    private static final int ROWS_PER_CHUNK = 1024;

    static HashTables fill(Rows rows, HashFunctions functions, Workers workers) {
        int size = rows.size();
        int slots = Math.ceilDiv(size, ROWS_PER_SLOT);
        HashTables buckets = new HashTables(
                size,
                slots,
                Memory.allocate((slots + 1L) * functions.tables * Integer.BYTES),
                Memory.allocate((long) size * functions.tables * Integer.BYTES));
        // Until a table is sorted, its members hold each row's slot.
        workers.run("hashing", size, ROWS_PER_CHUNK, () -> {
            double[] point = new double[rows.dimensions()];
            double[] positions = new double[functions.tables * functions.hashes];
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    functions.project(rows.read(row, point), positions);
                    for (int table = 0; table < functions.tables; table++) {
                        buckets.members.setAtIndex(
                                INT, (long) table * size + row, buckets.slot(functions.key(positions, table)));
                    }
                }
            };
        });
        workers.run("filling buckets", functions.tables, 1, () -> (table, _) -> buckets.sort(table));
        return buckets;
    }

    static HashTables open(Sections sections) {
        int[] shape = sections.ints("shape");
        return new HashTables(shape[0], shape[1], sections.segment("starts"), sections.segment("members"));
    }

    void save(Sections sections) {
        sections.put("shape", new int[] {size, slots}).put("starts", starts).put("members", members);
    }

    int slot(long key) {
        return (int) Math.unsignedMultiplyHigh(key, slots);
    }

    int start(int table, int slot) {
        return starts.getAtIndex(INT, table * (slots + 1L) + slot);
    }

    int member(int table, int position) {
        return members.getAtIndex(INT, (long) table * size + position);
    }

    private void sort(int table) {
        long first = (long) table * size;
        int[] slotOf = members.asSlice(first * Integer.BYTES, (long) size * Integer.BYTES)
                .toArray(INT);
        Grouping bySlot = Grouping.of(slotOf, size, slots);
        MemorySegment.copy(bySlot.starts(), 0, starts, INT, table * (slots + 1L) * Integer.BYTES, slots + 1);
        MemorySegment.copy(bySlot.items(), 0, members, INT, first * Integer.BYTES, size);
    }
}
