package dev.kith.cli.report;

import dev.kith.cli.frame.Numbers;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An axis fitted to its values and laid between two pixel positions. Its ends are logarithms if the axis is. */
record AxisScale(Axis axis, double low, double high, double start, double end) {
    private static final double MARGIN = 0.04;
    private static final int TICKS = 8;

    static AxisScale fit(Axis axis, DoubleStream values, double start, double end) {
        DoubleSummaryStatistics seen = DoubleStream.concat(values, DoubleStream.of(axis.low, axis.high))
                .filter(axis::shows)
                .map(value -> along(axis, value))
                .summaryStatistics();
        double low = seen.getCount() == 0 ? 0 : seen.getMin();
        double high = seen.getCount() == 0 ? 1 : seen.getMax();
        double margin = high > low ? MARGIN * high - MARGIN * low : Math.max(0.5, MARGIN * Math.abs(low));
        double first = axis.shows(axis.low) ? along(axis, axis.low) : low - margin;
        double last = axis.shows(axis.high) ? along(axis, axis.high) : high + margin;
        return new AxisScale(axis, first, last > first ? last : first + margin, start, end);
    }

    double pixel(double value) {
        return start + (end - start) * ((along(axis, value) - low) / (high - low));
    }

    /** Round values within the ends. */
    double[] ticks() {
        double[] ticks = axis.logarithmic && high - low >= 1 ? ratios() : steps();
        return DoubleStream.of(ticks).filter(this::covers).toArray();
    }

    boolean covers(double value) {
        double slack = 1e-9 * (high - low);
        return axis.shows(value) && along(axis, value) >= low - slack && along(axis, value) <= high + slack;
    }

    static String label(double tick) {
        boolean whole = tick == Math.rint(tick) && Math.abs(tick) >= 1000;
        if (whole && Math.abs(tick) >= 1e9 && tick % 1e6 == 0) {
            return BigDecimal.valueOf(tick).stripTrailingZeros().toString().replace("E+", "e");
        }
        return whole && Math.abs(tick) < 1e15 ? Numbers.grouped((long) tick) : Numbers.rounded(tick, 10);
    }

    private double[] ratios() {
        double[] leading = high - low > 3.5 ? new double[] {1} : new double[] {1, 2, 5};
        int stride = (int) Math.ceil((high - low) / TICKS);
        return IntStream.rangeClosed((int) Math.floor(low), (int) Math.ceil(high))
                .filter(power -> power % stride == 0)
                .boxed()
                .flatMapToDouble(power -> DoubleStream.of(leading).map(digit -> digit * Math.pow(10, power)))
                .toArray();
    }

    private double[] steps() {
        double first = axis.logarithmic ? Math.pow(10, low) : low;
        double least = ((axis.logarithmic ? Math.pow(10, high) : high) - first) / TICKS;
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
        return IntStream.rangeClosed(0, TICKS + 1)
                .mapToDouble(i -> (Math.floor(first / step) + i) * step)
                .toArray();
    }

    private static double along(Axis axis, double value) {
        return axis.logarithmic ? Math.log10(value) : value;
    }
}
