package dev.kith.internal.sketch;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.RandomRotation;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;

/**
 * The sketches of some rows. Each is made when a search first needs it, so no change pays for them and no file holds
 * them. Threads that race to make one write the same bytes.
 *
 * <p>A sketch is the length of the row's {@link Residual}, one over the sum of its magnitudes, and its signs.
 */
public final class Sketches {
    private static final int FACTOR = Double.BYTES;
    private static final int SIGNS = 2 * Double.BYTES;

    final SketchSpace space;
    final MemorySegment data;
    final long stride;

    private final Supplier<Rows> rows;
    private final int size;

    /** A bit for each row, which is set after its sketch is written. */
    private final AtomicLongArray made;

    /** Makes room for the sketches of so many rows. */
    public Sketches(SketchSpace space, Supplier<Rows> rows, int size) {
        this.space = space;
        this.rows = rows;
        this.size = size;
        this.stride = bytes(space.centre.length);
        this.data = Memory.allocate(size * stride);
        this.made = new AtomicLongArray(Math.ceilDiv(size, Long.SIZE));
    }

    /** The size of one sketch. */
    public static long bytes(int dimensions) {
        return (long) SIGNS + RandomRotation.padded(dimensions) / Byte.SIZE;
    }

    public boolean isIn(SketchSpace other) {
        return space.equals(other);
    }

    /** Makes all sketches now. */
    public Sketches complete() {
        Residual scratch = new Residual(space);
        for (int row = 0; row < size; row++) {
            require(row, scratch);
        }
        return this;
    }

    int size() {
        return size;
    }

    /** Makes a row's sketch unless it exists. The methods that read one need this first. */
    void require(int row, Residual scratch) {
        if ((made.get(row >>> 6) & (1L << row)) == 0) {
            make(row, scratch);
        }
    }

    double length(int row) {
        return data.get(Layouts.DOUBLE, row * stride);
    }

    double factor(int row) {
        return data.get(Layouts.DOUBLE, row * stride + FACTOR);
    }

    long signsOffset(int row) {
        return row * stride + SIGNS;
    }

    long signs(int row, int word) {
        return data.get(Layouts.LONG, signsOffset(row) + (long) word * Long.BYTES);
    }

    private void make(int row, Residual residual) {
        double length = residual.of(rows.get().row(row));
        float[] magnitudes = residual.magnitudes;
        double sum = 0;
        for (int i = 0; i < magnitudes.length; i += 4) {
            sum += (magnitudes[i] + magnitudes[i + 1]) + (magnitudes[i + 2] + magnitudes[i + 3]);
        }
        data.set(Layouts.DOUBLE, row * stride, length);
        data.set(Layouts.DOUBLE, row * stride + FACTOR, sum == 0 ? 0 : 1 / sum);
        MemorySegment.copy(residual.signs, 0, data, Layouts.LONG, signsOffset(row), residual.signs.length);
        made.getAndAccumulate(row >>> 6, 1L << row, (old, bit) -> old | bit);
    }
}
