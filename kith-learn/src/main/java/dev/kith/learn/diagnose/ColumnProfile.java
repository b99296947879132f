package dev.kith.learn.diagnose;

/**
 * One column's part in the distance.
 *
 * @param name its name
 * @param min its least value in the whole table
 * @param max its greatest value in the whole table
 * @param share its share of the distances between rows, before their root is taken; the shares sum to 1
 * @param reach the share of its range that a point and its k neighbours span on average, where the points are the
 *     queries if any are given, and otherwise rows
 */
public record ColumnProfile(String name, double min, double max, double share, double reach) {
    /** The greatest value less the least. */
    public double range() {
        return max - min;
    }

    /** Whether every row has the same value. */
    public boolean isConstant() {
        return min == max;
    }
}
