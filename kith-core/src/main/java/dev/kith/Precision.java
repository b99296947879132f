package dev.kith;

import dev.kith.internal.kernel.RowEncoding;

/** How coordinates are stored. Distances are computed in double precision either way. */
public enum Precision {
    /** 32 bits a coordinate. */
    FLOAT,
    /** 64 bits a coordinate. */
    DOUBLE;

    RowEncoding encoding() {
        return this == FLOAT ? RowEncoding.FLOAT : RowEncoding.DOUBLE;
    }

    static Precision of(RowEncoding encoding) {
        return encoding == RowEncoding.FLOAT ? FLOAT : DOUBLE;
    }
}
