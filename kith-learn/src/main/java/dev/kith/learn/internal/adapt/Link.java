package dev.kith.learn.internal.adapt;

/** How the sum of a trend's terms becomes its value. */
public enum Link {
    /** Terms add to the target. */
    IDENTITY,

    /** Terms multiply a positive target, as they do for a price. */
    LOG,

    /** Terms add to the log odds of a class. */
    LOGIT;

    /** Keeps the exponential finite and above 0. */
    private static final double MAX_EXPONENT = 30;

    /** Newton's method moves no row's sum by much more than this in one step. */
    private static final double MAX_STEP = 4;

    double mean(double sum) {
        return switch (this) {
            case IDENTITY -> sum;
            case LOG -> StrictMath.exp(Math.clamp(sum, -MAX_EXPONENT, MAX_EXPONENT));
            case LOGIT -> 1 / (1 + StrictMath.exp(-Math.clamp(sum, -MAX_EXPONENT, MAX_EXPONENT)));
        };
    }

    double sum(double mean) {
        return switch (this) {
            case IDENTITY -> mean;
            case LOG -> StrictMath.log(mean);
            case LOGIT -> Math.clamp(StrictMath.log(mean / (1 - mean)), -MAX_EXPONENT, MAX_EXPONENT);
        };
    }

    /** The variance of a target with this mean, up to a constant factor. */
    double variance(double mean) {
        return switch (this) {
            case IDENTITY -> 1;
            case LOG -> mean;
            case LOGIT -> mean * (1 - mean);
        };
    }

    /** The second derivative of the loss, raised where a full Newton step would overshoot. */
    double curvature(double mean, double error) {
        return this == IDENTITY ? 1 : Math.max(variance(mean), Math.abs(error) / MAX_STEP);
    }
}
