package dev.kith.cli.compare;

import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Bars;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.learn.Measure;
import dev.kith.learn.compare.MethodResult;
import dev.kith.learn.compare.MethodResult.Point;
import dev.kith.learn.compare.SearchWorkload;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** The report of a comparison. */
record ComparePage(ComparisonTable table, MethodAdvice advice, double target, int threads) {
    /** Below this recall a curve says nothing that anyone would act on, and squeezes the rest. */
    private static final double LOWEST_SHOWN = 0.5;

    Page page(String name, String subtitle) {
        SearchWorkload workload = table.workload();
        List<MethodResult> results = table.results();
        Page page = new Page("Search methods compared on " + name, subtitle)
                .callout(Page.Tone.GOOD, advice.headline(), advice.reasons())
                .code(advice.options())
                .section("At a recall of " + target)
                .table(table.headings(), table.cells(), results.indexOf(advice.winner()))
                .paragraph("Each approximate method runs at the least effort that reached the target. The median and"
                        + " the 99th percentile are of single queries on one thread. Batches and builds use "
                        + Numbers.count(threads, "thread") + ". Memory includes the rows, "
                        + Numbers.bytes(workload.rows().segment().byteSize())
                        + ", which pq reads so seldom that they can stay on disk.")
                .section("Recall against speed")
                .chart(
                        curves("Queries a second in batches", Axis.log("queries a second"), Point::throughput),
                        "Higher and to the right is better. Effort rises along each curve. Exact methods have a recall"
                                + " of 1, and are drawn as dashed lines to beat.");
        Measure measure = workload.measure().orElse(null);
        if (measure != null) {
            page.chart(
                    curves("What missed neighbours do to predictions", Axis.linear(measure.toString()), Point::quality),
                    "Each query is predicted from the neighbours found, unscaled and with equal weights.");
        }
        return page.section("What each costs")
                .chart(
                        bars(
                                "Median time of one query",
                                result -> result.latency().median() / 1e6,
                                ComparisonTable::time),
                        "Shorter is better.")
                .chart(
                        bars("Time to build", MethodResult::buildSeconds, ComparisonTable::time),
                        "Builds of under a second are mostly Java's warming up.")
                .chart(
                        bars("Memory", MethodResult::bytes, bytes -> Numbers.bytes((long) bytes)),
                        "This is also the size of the saved index.");
    }

    private Plot curves(String title, Axis axis, ToDoubleFunction<Point> height) {
        double floor = Math.min(LOWEST_SHOWN, target);
        double lowest = table.results().stream()
                .flatMap(result -> result.curve().stream())
                .mapToDouble(Point::recall)
                .filter(recall -> recall >= floor)
                .reduce(Math.max(0, target - 0.05), Math::min);
        Plot plot = new Plot(title, Axis.linear("recall").range(lowest, 1), axis).markX("target", target);
        for (MethodResult result : table.results()) {
            String name = result.method().toString();
            if (result.method().isExact()) {
                double level = height.applyAsDouble(result.chosen());
                plot.dashed(name, new double[] {lowest, 1}, new double[] {level, level});
            } else {
                List<Point> shown = result.curve().stream()
                        .filter(point -> point.recall() >= floor)
                        .toList();
                double[] recalls = shown.stream().mapToDouble(Point::recall).toArray();
                double[] heights = shown.stream().mapToDouble(height).toArray();
                plot.line(name, recalls, heights);
            }
        }
        return plot;
    }

    private Bars bars(String title, ToDoubleFunction<MethodResult> figure, DoubleFunction<String> text) {
        Bars bars = new Bars(title);
        for (MethodResult result : table.results()) {
            double value = figure.applyAsDouble(result);
            bars.bar(result.method().toString(), value, text.apply(value), result.equals(advice.winner()));
        }
        return bars;
    }
}
