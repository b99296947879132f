package dev.kith.io;

import java.util.List;

/**
 * A column's cells as classes.
 *
 * @param names the distinct cells as typed, in the order in which they first appear
 * @param codes each row's place in {@code names}, or {@link #MISSING}
 */
public record Categories(List<String> names, int[] codes) {
    /** The code of a missing cell. */
    public static final int MISSING = -1;
}
