package dev.kith.cli.report;

/** An axis of a {@link Plot}. It covers the data, unless a range is given. */
public final class Axis {
    final String label;
    final boolean logarithmic;
    final double low;
    final double high;

    private Axis(String label, boolean logarithmic, double low, double high) {
        this.label = label;
        this.logarithmic = logarithmic;
        this.low = low;
        this.high = high;
    }

    /** An axis of equal steps. */
    public static Axis linear(String label) {
        return new Axis(label, false, Double.NaN, Double.NaN);
    }

    /** An axis of equal ratios. Values that are not above 0 are left out of the plot. */
    public static Axis log(String label) {
        return new Axis(label, true, Double.NaN, Double.NaN);
    }

    /** This axis with fixed ends. An end that is NaN still follows the data. */
    public Axis range(double low, double high) {
        return new Axis(label, logarithmic, low, high);
    }

    boolean shows(double value) {
        return Double.isFinite(value) && (!logarithmic || value > 0);
    }
}
