package dev.kith.cli.diagnose;

import static dev.kith.cli.report.ResultTable.Cell.fixed;

import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Plot;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.diagnose.Contrast;
import dev.kith.learn.diagnose.ContrastSummary;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The tables and plots that both commands show. */
final class Series {
    private Series() {}

    static <T> double[] series(List<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).toArray();
    }

    /** {@code count} numbers at equal steps. */
    static double[] steps(double first, double step, int count) {
        return IntStream.range(0, count).mapToDouble(i -> first + i * step).toArray();
    }

    static ResultTable contrastGrid(String key, String item) {
        return new ResultTable(key, item, "min", "max", "(max-min)/min", "sd/mean", "min/median");
    }

    static void addContrast(ResultTable grid, Object item, Contrast contrast) {
        grid.row(
                item,
                fixed(contrast.min(), 3),
                fixed(contrast.max(), 3),
                fixed(contrast.relative(), 4),
                fixed(contrast.spread(), 4),
                fixed(contrast.nearness(), 4));
    }

    static Plot distancePlot() {
        return new Plot(
                "How far away the other rows are",
                Axis.linear("distance, where 1 is the distance to a typical row"),
                Axis.linear("% of the rows"));
    }

    static void addDistances(Plot plot, String name, ContrastSummary summary) {
        List<Double> shares = summary.histogram();
        plot.histogram(
                name, steps(0, ContrastSummary.BIN_WIDTH, shares.size() + 1), series(shares, share -> 100 * share));
    }
}
