package dev.kith.learn.internal.vote;

/** A weighted mean that can be read after each value. It is to a mean what {@link VoteCounter} is to a vote. */
public final class RunningMean {
    private double origin;
    private double sum;
    private double total;

    public void clear() {
        sum = 0;
        total = 0;
    }

    public void add(double value, double weight) {
        // Summing gaps from the first value keeps the mean of equal values exact.
        origin = total == 0 ? value : origin;
        sum += weight * (value - origin);
        total += weight;
    }

    public double weight() {
        return total;
    }

    public boolean isEmpty() {
        return total == 0;
    }

    /** The mean, or NaN if nothing has weight. */
    public double value() {
        return origin + sum / total;
    }
}
