package dev.kith.internal.tree;

import dev.kith.internal.kernel.Layouts;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Finds where a row lies among the leaves. The inverse order is made only once look-ups have cost as much as it does. */
final class RowPositions {
    /** Inverting the order takes about as long as this many linear searches. */
    private static final int SEARCHES_BEFORE_INVERTING = 16;

    private final MemorySegment rowNumbers;
    private final AtomicInteger searches = new AtomicInteger();
    private volatile int @Nullable [] inverse;

    RowPositions(MemorySegment rowNumbers) {
        this.rowNumbers = rowNumbers;
    }

    int of(int row) {
        int[] known = inverse;
        if (known == null && searches.incrementAndGet() > SEARCHES_BEFORE_INVERTING) {
            known = invert();
            inverse = known;
        }
        return known == null ? search(row) : known[row];
    }

    private int search(int row) {
        int position = 0;
        while (rowNumbers.getAtIndex(Layouts.INT, position) != row) {
            position++;
        }
        return position;
    }

    private int[] invert() {
        int[] positions = new int[(int) (rowNumbers.byteSize() / Integer.BYTES)];
        for (int position = 0; position < positions.length; position++) {
            positions[rowNumbers.getAtIndex(Layouts.INT, position)] = position;
        }
        return positions;
    }
}
