package dev.kith.spark.internal.block;

import dev.kith.Precision;
import java.io.Serializable;

/**
 * The layout of a packed row: an id, a label and a group if there are any, then the coordinates, all little-endian.
 * Blocks have no header, so any run of whole rows is a block.
 */
public record RowFormat(int dimensions, Precision precision, boolean labelled, boolean grouped)
        implements Serializable {
    static final int LABEL_OFFSET = Long.BYTES;

    /** The bytes of the coordinates alone. */
    public int pointBytes() {
        return dimensions * (precision == Precision.FLOAT ? Float.BYTES : Double.BYTES);
    }

    public int rowBytes() {
        return pointOffset() + pointBytes();
    }

    int groupOffset() {
        return LABEL_OFFSET + (labelled ? Double.BYTES : 0);
    }

    int pointOffset() {
        return groupOffset() + (grouped ? Integer.BYTES : 0);
    }
}
