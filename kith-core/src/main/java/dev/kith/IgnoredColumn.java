package dev.kith;

/**
 * A column that a fitted metric leaves out, since it adds nothing.
 *
 * @param column its number, from 0
 * @param reason why it adds nothing
 */
public record IgnoredColumn(int column, Reason reason) {
    /** Why a column adds nothing. */
    public enum Reason {
        /** It has one value. */
        CONSTANT,
        /** It is a linear combination of the columns before it. */
        DEPENDENT
    }
}
