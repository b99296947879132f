package dev.kith.io.internal.source;

import dev.kith.Vectors;

/** The sizes past which a file is refused at once. They are listed in docs/formats.md. */
public final class ReadLimits {
    public static final int COLUMNS = Vectors.MAX_DIMENSIONS;
    public static final int CELL_BYTES = 32 << 20;
    public static final int ROW_BYTES = 64 << 20;
    public static final int NESTING = 64;

    private ReadLimits() {}

    public static void checkColumns(String place, long columns) {
        if (columns > COLUMNS) {
            throw new FormatException(place, "a row has more than the limit of " + COLUMNS + " columns");
        }
    }

    public static FormatException tooDeep(String place) {
        return new FormatException(place, "the nesting is deeper than the limit of " + NESTING + " levels");
    }

    public static int checkRows(String place, long rows) {
        if (rows > Vectors.MAX_SIZE) {
            throw new FormatException(place, "there are more than the limit of " + Vectors.MAX_SIZE + " rows");
        }
        return (int) rows;
    }
}
