package dev.kith.internal.kernel;

/**
 * Reduces two points to one number, coordinate by coordinate. Most built-in distances are a reduction and a last
 * step, such as a square root.
 *
 * @param power the exponent of {@link Term#POWER}
 */
public record Reduction(Term term, double power) {
    public static final Reduction ABSOLUTE = new Reduction(Term.ABSOLUTE, 1);
    public static final Reduction SQUARE = new Reduction(Term.SQUARE, 2);
    public static final Reduction LARGEST = new Reduction(Term.LARGEST, 1);
    public static final Reduction UNEQUAL = new Reduction(Term.UNEQUAL, 1);
    public static final Reduction PRODUCT = new Reduction(Term.PRODUCT, 1);

    /** Below this, a sum of powers may have lost terms to underflow. */
    public static final double SMALLEST_SAFE_TOTAL = 1e-280;

    private static final int MAX_MULTIPLICATIONS = 16;

    /** What one coordinate contributes. All but {@code LARGEST} are summed. */
    public enum Term {
        ABSOLUTE,
        SQUARE,
        POWER,
        LARGEST,
        UNEQUAL,
        PRODUCT
    }

    /** Whether a sum of powers is untouched by underflow and overflow. */
    public static boolean isSafe(double total) {
        return total >= SMALLEST_SAFE_TOTAL && total <= Double.MAX_VALUE;
    }

    /** Whether the terms take only operations that round alike in scalar and vector code, which pow does not. */
    boolean isAlgebraic() {
        return power <= MAX_MULTIPLICATIONS && 2 * power == Math.rint(2 * power);
    }

    /** Adds the term of one more pair of coordinates to {@code total}. */
    public double step(double total, double stored, double query) {
        double gap = Math.abs(stored - query);
        return switch (term) {
            case ABSOLUTE -> total + gap;
            case SQUARE -> total + gap * gap;
            case POWER -> total + raise(gap);
            case LARGEST -> Math.max(total, gap);
            case UNEQUAL -> total + (gap == 0 ? 0 : 1);
            case PRODUCT -> total + stored * query;
        };
    }

    /** Joins the totals of two sets of coordinates. */
    public double join(double left, double right) {
        return term == Term.LARGEST ? Math.max(left, right) : left + right;
    }

    /** The total that belongs to a distance. */
    public double raise(double distance) {
        if (!isAlgebraic()) {
            return Math.pow(distance, power);
        }
        int whole = (int) power;
        double result = distance;
        for (int i = 1; i < whole; i++) {
            result *= distance;
        }
        return whole == power ? result : result * Math.sqrt(distance);
    }

    /** The distance that belongs to a total. */
    public double root(double total) {
        return power == 2 ? Math.sqrt(total) : power == 1 ? total : Math.pow(total, 1 / power);
    }
}
