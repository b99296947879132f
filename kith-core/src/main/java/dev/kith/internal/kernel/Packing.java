package dev.kith.internal.kernel;

/** A way to divide the 52 fraction bits of a double into fields, each for the dot product of one row's code. */
public enum Packing {
    /** Codes shorter than 64, at twice the speed of floats. */
    FOUR(4, 13),

    /** Codes shorter than 256, at one and a half times that speed. */
    THREE(3, 17);

    private final int fields;
    private final int bits;

    Packing(int fields, int bits) {
        this.fields = fields;
        this.bits = bits;
    }

    public int fields() {
        return fields;
    }

    /** The width of a field. */
    public int bits() {
        return bits;
    }

    /** Half the range of a field. The squared length of a code is below this, and so is the size of a dot product. */
    public int half() {
        return 1 << (bits - 1);
    }

    /** A 1 in each field. */
    public long ones() {
        return ((1L << (fields * bits)) - 1) / ((1L << bits) - 1);
    }
}
