package dev.kith.learn;

/**
 * The settings that validation chooses among.
 *
 * @param k the number of neighbours, or {@link #ALL}
 * @param scaling how the numbers are scaled
 * @param weighting how much say each neighbour has
 * @param adjustment from 0 to 1, how fully each neighbour's target is corrected for how it differs from the query;
 *     above 0 only with {@link Scaling#LEARNED}
 * @param confidence the part of a class's probability that comes from the neighbours, the rest being its share of all
 *     training rows; 1 leaves the vote as it is
 */
public record Choice(int k, Scaling scaling, Weighting weighting, double adjustment, double confidence) {
    /** The k of a model that takes all the rows within its radius. */
    public static final int ALL = Integer.MAX_VALUE;

    /** Checks the adjustment and the confidence. */
    public Choice {
        if (!(adjustment >= 0 && adjustment <= 1)) {
            throw new IllegalArgumentException("the adjustment must be from 0 to 1, not " + adjustment);
        }
        if (adjustment > 0 && scaling != Scaling.LEARNED) {
            throw new IllegalArgumentException("neighbours are adjusted only under learned scaling, not " + scaling);
        }
        if (!(confidence > 0 && confidence <= 1)) {
            throw new IllegalArgumentException("the confidence must be above 0 and at most 1, not " + confidence);
        }
    }

    /** The textbook method, with no adjustment and no calibration. */
    public Choice(int k, Scaling scaling, Weighting weighting) {
        this(k, scaling, weighting, 0, 1);
    }

    /** Whether another choice differs from this one in k and the confidence at most. */
    public boolean sharesCurveWith(Choice other) {
        return scaling == other.scaling && weighting.equals(other.weighting) && adjustment == other.adjustment;
    }
}
