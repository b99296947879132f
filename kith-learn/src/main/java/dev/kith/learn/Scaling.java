package dev.kith.learn;

import java.util.Locale;

/** How columns of numbers are brought to a common scale. Under all but {@link #NONE}, a constant column becomes 0. */
public enum Scaling {
    /** Leaves the numbers as they are. */
    NONE,
    /** Subtracts the mean, and divides by the standard deviation. */
    STANDARD,
    /** Maps the least value to 0 and the greatest to 1. */
    MINMAX,
    /** Subtracts the median, and divides by the interquartile range or, if that is 0, by the standard deviation. */
    ROBUST,

    /**
     * Standardizes, takes a logarithm of each skewed column, and then weighs every column, categories too, by what it
     * tells about the target.
     */
    LEARNED;

    /** Reads a name in any letter case. */
    public static Scaling parse(String text) {
        for (Scaling scaling : values()) {
            if (scaling.name().equalsIgnoreCase(text.strip())) {
                return scaling;
            }
        }
        throw new IllegalArgumentException(
                "there is no scaling '" + text + "'; choose from none, standard, minmax, robust, learned");
    }

    /**
     * This scaling, for work that has no target.
     *
     * @throws IllegalArgumentException for {@link #LEARNED}
     */
    public Scaling withoutTarget() {
        if (this == LEARNED) {
            throw new IllegalArgumentException(
                    "learned scaling needs a target; choose none, standard, minmax or robust");
        }
        return this;
    }

    /** The name, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
