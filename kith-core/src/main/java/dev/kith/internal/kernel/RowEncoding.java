package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The type of a stored coordinate. Offsets are in bytes. */
public enum RowEncoding {
    FLOAT,
    DOUBLE;

    public int bytes() {
        return this == FLOAT ? Float.BYTES : Double.BYTES;
    }

    public double get(MemorySegment data, long offset) {
        return this == FLOAT ? data.get(Layouts.FLOAT, offset) : data.get(Layouts.DOUBLE, offset);
    }

    public void set(MemorySegment data, long offset, double value) {
        if (this == FLOAT) {
            data.set(Layouts.FLOAT, offset, (float) value);
        } else {
            data.set(Layouts.DOUBLE, offset, value);
        }
    }

    public void setAll(MemorySegment data, long offset, double[] values, int count) {
        if (this == DOUBLE) {
            MemorySegment.copy(values, 0, data, Layouts.DOUBLE, offset, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            data.set(Layouts.FLOAT, offset + (long) i * Float.BYTES, (float) values[i]);
        }
    }
}
