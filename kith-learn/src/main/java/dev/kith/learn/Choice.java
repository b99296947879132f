package dev.kith.learn;

/**
 * The settings that validation chooses among.
 *
 * @param k the number of neighbours, or {@link #ALL}
 * @param scaling how the numbers are scaled
 * @param weighting how much say each neighbour has
 */
public record Choice(int k, Scaling scaling, Weighting weighting) {
    /** The k of a model that takes all the rows within its radius. */
    public static final int ALL = Integer.MAX_VALUE;
}
