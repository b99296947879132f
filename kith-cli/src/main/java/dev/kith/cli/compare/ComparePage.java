package dev.kith.cli.compare;

import dev.kith.cli.compare.Standing.Point;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Bars;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** The report of a comparison. */
record ComparePage(Findings findings, Advice advice, double target, int threads) {
    /** Below this recall a curve says nothing that anyone would act on, and squeezes the rest. */
    private static final double LOWEST_SHOWN = 0.5;

    Page page(String name) {
        Workload workload = findings.workload();
        List<Standing> standings = findings.standings();
        Page page = new Page("Search methods compared on " + name, describe(workload))
                .callout(Page.Tone.GOOD, advice.headline(), advice.reasons())
                .code(advice.options())
                .section("At a recall of " + target)
                .table(findings.headings(), findings.cells(), standings.indexOf(advice.winner()))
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
        Predictor predictor = workload.predictor();
        if (predictor != null) {
            page.chart(
                    curves(
                            "What missed neighbours do to predictions",
                            Axis.linear(predictor.measure().toString()),
                            Point::quality),
                    "Each query is predicted from the neighbours found, unscaled and with equal weights.");
        }
        return page.section("What each costs")
                .chart(
                        bars(
                                "Median time of one query",
                                standing -> standing.latency().median() / 1e6,
                                Findings::time),
                        "Shorter is better.")
                .chart(
                        bars("Time to build", Standing::buildSeconds, Findings::time),
                        "Builds of under a second are mostly Java's warming up.")
                .chart(
                        bars("Memory", Standing::bytes, bytes -> Numbers.bytes((long) bytes)),
                        "This is also the size of the saved index.");
    }

    static String describe(Workload workload) {
        return "The " + Numbers.grouped(workload.k()) + " nearest of "
                + Numbers.count(workload.rows().size(), "row")
                + " in " + Numbers.count(workload.rows().dimensions(), "dimension") + ", by " + workload.metric()
                + " distance, for " + Numbers.grouped(workload.queries().size())
                + (workload.queries().size() == 1 ? " query " : " queries ") + workload.origin() + ".";
    }

    private Plot curves(String title, Axis axis, ToDoubleFunction<Point> height) {
        double floor = Math.min(LOWEST_SHOWN, target);
        double lowest = findings.standings().stream()
                .flatMap(standing -> standing.curve().stream())
                .mapToDouble(Point::recall)
                .filter(recall -> recall >= floor)
                .reduce(Math.max(0, target - 0.05), Math::min);
        Plot plot = new Plot(title, Axis.linear("recall").range(lowest, 1), axis).markX("target", target);
        for (Standing standing : findings.standings()) {
            String name = standing.method().toString();
            if (standing.method().isExact()) {
                double level = height.applyAsDouble(standing.chosen());
                plot.dashed(name, new double[] {lowest, 1}, new double[] {level, level});
            } else {
                List<Point> shown = standing.curve().stream()
                        .filter(point -> point.recall() >= floor)
                        .toList();
                double[] recalls = shown.stream().mapToDouble(Point::recall).toArray();
                double[] heights = shown.stream().mapToDouble(height).toArray();
                plot.line(name, recalls, heights);
            }
        }
        return plot;
    }

    private Bars bars(String title, ToDoubleFunction<Standing> figure, DoubleFunction<String> text) {
        Bars bars = new Bars(title);
        for (Standing standing : findings.standings()) {
            double value = figure.applyAsDouble(standing);
            bars.bar(standing.method().toString(), value, text.apply(value), standing.equals(advice.winner()));
        }
        return bars;
    }
}
