package dev.kith;

import dev.kith.internal.kernel.RowEncoding;

/**
 * How coordinates are stored. Distances are computed in double precision, so the same values give the same answers in
 * every precision that holds them.
 *
 * {@snippet :
 * Index half = Index.builder().precision(Precision.FLOAT16).build(embeddings);
 * }
 */
public enum Precision {
    /** 32 bits a coordinate. */
    FLOAT(RowEncoding.FLOAT),
    /** 64 bits a coordinate. */
    DOUBLE(RowEncoding.DOUBLE),
    /** IEEE 754 half precision: about three digits, up to 65,504. */
    FLOAT16(RowEncoding.FLOAT16),
    /** The upper 16 bits of a float: about two digits, with a float's range. */
    BFLOAT16(RowEncoding.BFLOAT16),
    /** Whole numbers from -128 to 127. */
    INT8(RowEncoding.INT8),
    /** Whole numbers from 0 to 255. */
    UINT8(RowEncoding.UINT8),
    /**
     * 0 or 1, eight to a byte. The first column is the highest bit, and each row is padded to whole bytes, as by
     * {@code numpy.packbits}.
     */
    BIT(RowEncoding.BIT);

    private final RowEncoding encoding;

    Precision(RowEncoding encoding) {
        this.encoding = encoding;
    }

    /** The size of a coordinate. */
    public int bits() {
        return encoding.bits();
    }

    /**
     * The bytes that a dense row takes.
     *
     * @param dimensions its number of columns
     */
    public long rowBytes(int dimensions) {
        return encoding.rowBytes(dimensions);
    }

    /** The precision for numbers that are computed from such coordinates: doubles for doubles, and otherwise floats. */
    public Precision widened() {
        return of(encoding.widened());
    }

    RowEncoding encoding() {
        return encoding;
    }

    static Precision of(RowEncoding encoding) {
        return valueOf(encoding.dense().name());
    }
}
