package dev.kith.cli.clean;

import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Bars;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.io.Features;
import dev.kith.learn.Scaling;
import dev.kith.learn.outlier.OutlierScore;
import dev.kith.learn.outlier.Outliers;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The report of {@code kith outliers}.
 *
 * @param ranking the rows, the most outlying first
 */
record OutlierPage(Outliers outliers, OutlierScore score, Features features, int[] ranking) {
    private static final int LISTED = 15;
    private static final int MAX_POINTS = 1500;
    private static final int RANKS_PER_DECADE = 40;

    static String columns(Outliers outliers, int row) {
        return String.join("; ", outliers.columns(row));
    }

    String describe() {
        return "Scored " + Numbers.count(outliers.size(), "row") + " by " + scoreName() + " with k = " + outliers.k()
                + " and " + (outliers.scaling() == Scaling.NONE ? "no" : outliers.scaling()) + " scaling.";
    }

    Page page() {
        Page page = new Page("Outliers in " + features.table().name(), describe());
        if (ranking.length == 0) {
            return page;
        }
        int[] worst = Arrays.copyOf(ranking, Math.min(LISTED, ranking.length));
        Bars bars = new Bars("The highest scores");
        IntStream.of(worst).forEach(row -> bars.bar("row " + name(row), outliers.score(row), text(row)));
        page.figures(
                        "highest score",
                        text(ranking[0]),
                        "99th percentile",
                        text(ranking[ranking.length / 100]),
                        "median",
                        text(ranking[ranking.length / 2]))
                .section("The most outlying rows")
                .chart(
                        bars,
                        score == OutlierScore.LOF
                                ? "A row with the factor 1 lies as densely as its neighbours do. At 2, they are twice as close together."
                                : "The farther a row's neighbours are, the more it stands alone.")
                .table(
                        List.of("row", "score", "set apart by"),
                        IntStream.of(worst)
                                .mapToObj(row -> List.of(name(row), text(row), columns(outliers, row)))
                                .toList())
                .section("All rows")
                .chart(curve(), "Rows before a sharp drop stand apart. A smooth curve means that no row does.");
        addScatter(page, worst);
        return page;
    }

    private Plot curve() {
        double[] ranks = IntStream.rangeClosed(0, (int) Math.ceil(RANKS_PER_DECADE * Math.log10(ranking.length)))
                .mapToDouble(step ->
                        Math.min(ranking.length, Math.round(Math.pow(10, (double) step / RANKS_PER_DECADE))))
                .distinct()
                .toArray();
        double[] scores = DoubleStream.of(ranks)
                .map(rank -> outliers.score(ranking[(int) rank - 1]))
                .toArray();
        return new Plot("Score against rank", Axis.log("rank"), Axis.linear(scoreName())).line("", ranks, scores);
    }

    /** Draws the rows in the two columns of numbers that most often set the worst apart. */
    private void addScatter(Page page, int[] worst) {
        List<String> names = features.names();
        List<String> reasons = IntStream.of(worst)
                .mapToObj(outliers::columns)
                .flatMap(List::stream)
                .toList();
        int[] axes = IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingInt(column -> -Collections.frequency(reasons, names.get(column))))
                .mapToInt(column -> column)
                .limit(2)
                .toArray();
        if (axes.length == 2) {
            int others = ranking.length - worst.length;
            int count = Math.min(MAX_POINTS, others);
            int[] rest = IntStream.range(0, count)
                    .map(i -> ranking[worst.length + (int) ((long) i * others / count)])
                    .toArray();
            page.chart(
                    new Plot("Where they lie", Axis.linear(names.get(axes[0])), Axis.linear(names.get(axes[1])))
                            .points("other rows", values(rest, axes[0]), values(rest, axes[1]))
                            .points(
                                    "the " + worst.length + " most outlying",
                                    values(worst, axes[0]),
                                    values(worst, axes[1])),
                    "These two columns set the worst rows apart most often. A row may look ordinary here, and stand apart in others.");
        }
    }

    private double[] values(int[] rows, int column) {
        return IntStream.of(rows)
                .mapToDouble(row -> features.vectors().get(row, column))
                .toArray();
    }

    private String scoreName() {
        return score == OutlierScore.LOF ? "local outlier factor" : "distance to the k-th neighbour";
    }

    private String name(int row) {
        return features.id().map(id -> id.text(row)).orElseGet(() -> Integer.toString(row));
    }

    private String text(int row) {
        return Numbers.rounded(outliers.score(row), 3);
    }
}
