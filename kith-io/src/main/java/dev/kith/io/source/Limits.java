package dev.kith.io.source;

import dev.kith.Vectors;
import dev.kith.io.DataException;

/** The sizes past which a file is refused at once. They are listed in docs/formats.md. */
public final class Limits {
    public static final int COLUMNS = Vectors.MAX_DIMENSIONS;
    public static final int CELL_BYTES = 32 << 20;
    public static final int ROW_BYTES = 64 << 20;
    public static final int NESTING = 64;

    private Limits() {}

    public static void checkColumns(String place, long columns) {
        if (columns > COLUMNS) {
            throw new DataException(place, "a row has more than the limit of " + COLUMNS + " columns");
        }
    }

    public static DataException tooDeep(String place) {
        return new DataException(place, "the nesting is deeper than the limit of " + NESTING + " levels");
    }

    public static int checkRows(String place, long rows) {
        if (rows > Vectors.MAX_SIZE) {
            throw new DataException(place, "there are more than the limit of " + Vectors.MAX_SIZE + " rows");
        }
        return (int) rows;
    }
}
