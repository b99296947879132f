package dev.kith.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * A query q far outside the rows is searched for as a share s of itself, since the error of its code grows with its
 * length. For every row r, |sq - r|² = s (|q - r|² - (1 - s) |q|²) + (1 - s) |r|². So the rows keep their order, except
 * for the last term, which the extent of the rows bounds.
 *
 * @param length that of q
 * @param extent the length of the longest row
 */
public record FarQuery(double length, double extent) {
    /** A query is moved to this many times the extent, where the errors of its code and of the order are about equal. */
    private static final double TARGET = 8;

    private static final double ROUNDING = 0x1p-44;

    /** The square of a longer query could overflow. */
    private static final double MAX_LENGTH = 1e100;

    /** The query of this length among rows of this extent, or null if it is not far. */
    public static @Nullable FarQuery of(double length, double extent) {
        return extent > 0 && length > 2 * TARGET * extent && length < MAX_LENGTH ? new FarQuery(length, extent) : null;
    }

    public double share() {
        return TARGET * extent / length;
    }

    /** The farthest that a row can be from the moved query, if it is within a distance of the real one. */
    public double reach(double distance, int dimensions) {
        double share = share();
        double rounding = ROUNDING + 2 * dimensions * Math.ulp(1.0);
        double square =
                share * (distance * distance * (1 + rounding) - (1 - share) * length * length) + extent * extent;
        return Math.sqrt(Math.max(0, square));
    }

    /** How far the move puts a row behind one that is really farther, if their lengths differ by a tenth. */
    public double disorder() {
        return extent / (10 * TARGET);
    }
}
