package dev.kith.internal.store;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.RowEncoding;
import java.lang.foreign.MemorySegment;

/**
 * The non-zeros of sparse rows. An entry is an int for the column and then the value. A row is a <em>span</em> of
 * entries: a long with the first entry in its upper 39 bits and their number in the lower 25.
 *
 * <p>Entries are only ever appended, so rows can be written in any order, and read while others are written.
 */
public final class SparseStorage {
    /** The most columns that a sparse row may have. */
    public static final int MAX_DIMENSIONS = 1 << 24;

    private static final int COUNT_BITS = 25;

    private final RowEncoding values;
    private final int entryBytes;
    private volatile MemorySegment data;
    private long used;

    /** Starts with room for this many entries. */
    public SparseStorage(RowEncoding encoding, long capacity) {
        this(encoding, Memory.allocate(capacity * (Integer.BYTES + encoding.bytes())));
        used = 0;
    }

    /** Takes entries that were saved. */
    SparseStorage(RowEncoding encoding, MemorySegment data) {
        this.values = encoding.dense();
        this.entryBytes = Integer.BYTES + values.bytes();
        this.data = data;
        this.used = data.byteSize() / entryBytes;
    }

    static int count(long span) {
        return (int) span & ((1 << COUNT_BITS) - 1);
    }

    /** Rounds and stores the values that are not then zero, and returns their span. */
    public synchronized long append(SparseRow row) {
        if ((used + row.size()) * entryBytes > data.byteSize()) {
            data = Memory.allocate((used + used / 2 + row.size()) * entryBytes).copyFrom(data);
        }
        MemorySegment target = data;
        long first = used;
        for (int i = 0; i < row.size(); i++) {
            if (values.round(row.value(i)) != 0) {
                target.set(Layouts.INT, used * entryBytes, row.column(i));
                values.set(target, used++ * entryBytes + Integer.BYTES, row.value(i));
            }
        }
        return first << COUNT_BITS | (used - first);
    }

    SparseRow read(long span, SparseRow row) {
        MemorySegment source = data;
        long at = (span >>> COUNT_BITS) * entryBytes;
        row.clear();
        for (int left = count(span); left > 0; left--, at += entryBytes) {
            row.add(source.get(Layouts.INT, at), values.get(source, at + Integer.BYTES));
        }
        return row;
    }

    /** One value of a row, by binary search. */
    double get(long span, int column) {
        MemorySegment source = data;
        long low = span >>> COUNT_BITS;
        for (long high = low + count(span); low < high; ) {
            long middle = (low + high) >>> 1;
            int found = source.get(Layouts.INT, middle * entryBytes);
            if (found == column) {
                return values.get(source, middle * entryBytes + Integer.BYTES);
            } else if (found < column) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 0;
    }

    synchronized long size() {
        return used;
    }

    /** The entries in use. */
    MemorySegment data() {
        return data.asSlice(0, size() * entryBytes);
    }
}
