package dev.kith.io.internal.source;

import dev.kith.Vectors;

/** The sizes past which a file is refused at once. They are listed in docs/formats.md. */
public final class ReadLimits {
    public static final int COLUMNS = Vectors.MAX_DIMENSIONS;
    public static final int CELL_BYTES = 32 << 20;
    public static final int ROW_BYTES = 64 << 20;
    public static final int NESTING = 64;

    public static final int SPARSE_COLUMNS = 1 << 24;
    public static final int MEMBERS = 100_000;

    private static final long UNPACKED_BYTES = 4L << 30;
    private static final int UNPACKED_RATIO = 10_000;

    private ReadLimits() {}

    /** The most that a file of some size may unpack to. */
    public static long unpackedBytes(long packed) {
        return Math.max(UNPACKED_BYTES, packed * UNPACKED_RATIO);
    }

    public static FormatException tooLong(String place) {
        return new FormatException(place, "the row is longer than the limit of " + (ROW_BYTES >> 20) + " MiB");
    }

    public static void checkColumns(String place, long columns) {
        if (columns > COLUMNS) {
            throw new FormatException(place, "a row has more than the limit of " + COLUMNS + " columns");
        }
    }

    public static FormatException tooDeep(String place) {
        return new FormatException(place, "the nesting is deeper than the limit of " + NESTING + " levels");
    }

    public static int checkRows(String place, long rows) {
        if (rows < 0 || rows > Vectors.MAX_SIZE) {
            throw new FormatException(place, "there are more than the limit of " + Vectors.MAX_SIZE + " rows");
        }
        return (int) rows;
    }
}
