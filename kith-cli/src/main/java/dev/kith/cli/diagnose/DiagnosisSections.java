package dev.kith.cli.diagnose;

import static dev.kith.cli.diagnose.Series.series;
import static dev.kith.cli.diagnose.Series.steps;
import static dev.kith.cli.report.ResultTable.Cell.fixed;
import static dev.kith.cli.report.ResultTable.Cell.share;

import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Bars;
import dev.kith.cli.report.Plot;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.diagnose.ColumnProfile;
import dev.kith.learn.diagnose.Contrasts;
import dev.kith.learn.diagnose.Copies;
import dev.kith.learn.diagnose.Diagnosis;
import dev.kith.learn.diagnose.Hubness;
import dev.kith.learn.diagnose.Outsider;
import dev.kith.learn.diagnose.Spectrum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;

/**
 * The measurements of {@code kith diagnose}, explained.
 *
 * @param rowName the id of a row of the data
 * @param queryName the id of a query
 */
record DiagnosisSections(Diagnosis diagnosis, IntFunction<String> rowName, IntFunction<String> queryName) {
    static final int BARS = 12;

    List<Section> all() {
        List<Section> sections =
                new ArrayList<>(List.of(contrast(), dimension(), hubness(), columns(), copies(), coverage()));
        diagnosis.target().ifPresent(target -> sections.addAll(TargetSections.of(target, diagnosis.k())));
        return sections;
    }

    private Section contrast() {
        Contrasts contrasts = diagnosis.contrasts();
        ResultTable grid = Series.contrastGrid("contrast", "from");
        contrasts.queries().ifPresent(queries -> Series.addContrast(grid, "queries", queries.median()));
        Series.addContrast(grid, "rows", contrasts.rows().median());
        Series.addContrast(grid, "rows, 10th percentile", contrasts.rows().low());
        Series.addContrast(grid, "rows, 90th percentile", contrasts.rows().high());
        Series.addContrast(grid, "shuffled columns", contrasts.shuffled().median());
        Series.addContrast(grid, "normal columns", contrasts.normal().median());
        Plot plot = Series.distancePlot();
        Series.addDistances(plot, "this data", contrasts.rows());
        Series.addDistances(plot, "independent normal columns", contrasts.normal());
        contrasts.queries().ifPresent(queries -> Series.addDistances(plot, "from the queries", queries));
        plot.markX("nearest row in this data", contrasts.rows().median().nearness())
                .markX("nearest in normal columns", contrasts.normal().median().nearness());
        return new Section(
                "Distance contrast",
                "The distances from a point to all rows, as medians over many points. A neighbour means something if it is"
                        + " much nearer than the rest. Shuffled and normal columns show what no structure looks like.",
                List.of(grid),
                page -> page.chart(
                        plot, "The farther to the left of the bulk the nearest row lies, the more it stands out."));
    }

    private Section dimension() {
        Spectrum spectrum = diagnosis.spectrum();
        ResultTable grid = new ResultTable("dimension", "count", "value")
                .row("columns", diagnosis.columns().size())
                .row(
                        "dimensions by maximum likelihood",
                        fixed(diagnosis.dimension().maximumLikelihood(), 1))
                .row("dimensions by TwoNN", fixed(diagnosis.dimension().twoNearest(), 1))
                .row("components for 50% of the variance", components(spectrum.forHalf()))
                .row("components for 90% of the variance", components(spectrum.forNineTenths()));
        double[] held = series(spectrum.shares(), share -> 100 * share);
        Arrays.parallelPrefix(held, Double::sum);
        double[] counts = steps(1, 1, held.length);
        double even = 100.0 / diagnosis.columns().size();
        return new Section(
                "Intrinsic dimension",
                "Rows often lie near a surface of far fewer dimensions than there are columns, and it is that number which"
                        + " makes neighbours good or bad. Principal components count only flat directions.",
                List.of(grid),
                page -> page.chart(
                        new Plot(
                                        "The variance in the leading components",
                                        Axis.linear("principal components"),
                                        Axis.linear("% of the variance").range(0, 100))
                                .line("this data", counts, held)
                                .dashed("if all were equal", counts, steps(even, even, held.length)),
                        "A steep start means that a few directions hold most of the spread."));
    }

    private Object components(OptionalInt count) {
        return count.isPresent()
                ? count.getAsInt()
                : "> " + diagnosis.spectrum().shares().size();
    }

    private Section hubness() {
        Hubness hubness = diagnosis.hubness();
        ResultTable grid = new ResultTable("hubness", "figure", "value")
                .row("skewness", fixed(hubness.skewness(), 2))
                .row("rows that are nobody's neighbour", share(hubness.orphans()));
        ResultTable hubs = new ResultTable("hubs", "hub", "neighbour of");
        hubness.hubs().forEach(hub -> hubs.row(rowName.apply(hub.row()), hub.count()));
        double[] rows = series(hubness.histogram(), count -> count);
        return new Section(
                "Hubs",
                "On average a row is among the " + diagnosis.k() + " nearest of " + diagnosis.k()
                        + " others. In many dimensions a few"
                        + " hubs are near to almost everything, which shows as a skewness above 3.",
                List.of(grid, hubs),
                page -> page.chart(
                        new Plot(
                                        "How often each row is a neighbour",
                                        Axis.linear("times that a row is a neighbour"),
                                        Axis.linear("rows"))
                                .histogram("", steps(-0.5, 1, rows.length + 1), rows)
                                .markX("average", diagnosis.k()),
                        "A long tail to the right means hubs. The axis ends at the worst."));
    }

    private Section columns() {
        List<ColumnProfile> ranked = diagnosis.columns().stream()
                .sorted(Comparator.comparingDouble(column -> -column.share()))
                .toList();
        ResultTable grid = new ResultTable("columns", "column", "share of distance", "min", "max", "reach");
        ranked.forEach(column ->
                grid.row(column.name(), share(column.share()), column.min(), column.max(), share(column.reach())));
        Bars bars = new Bars("The largest shares of the distance");
        ranked.stream()
                .limit(BARS)
                .forEach(column -> bars.bar(
                        column.name(), column.share(), share(column.share()).text()));
        return new Section(
                "Columns",
                "A column in a smaller unit has larger values, and so more say in who is a neighbour. The reach is the share"
                        + " of a column's range that a neighbourhood spans.",
                List.of(grid),
                page -> page.chart(
                        bars,
                        "With an equal say, each column would have "
                                + share(1.0 / ranked.size()).text() + "."));
    }

    private Section copies() {
        Copies copies = diagnosis.copies();
        ResultTable grid = new ResultTable("copies", "count", "value")
                .row("constant columns", (int) diagnosis.columns().stream()
                        .filter(ColumnProfile::isConstant)
                        .count())
                .row("rows of zeros", copies.zeroRows())
                .row("duplicate rows", copies.duplicates());
        diagnosis.target().ifPresent(_ -> grid.row("duplicates with another target", copies.conflicts()));
        ResultTable examples = new ResultTable("duplicates", "row", "repeats");
        copies.examples().forEach(pair -> examples.row(rowName.apply(pair.copy()), rowName.apply(pair.first())));
        return new Section(
                "Constants and copies", "These are counted in the whole table.", List.of(grid, examples), _ -> {});
    }

    private Section coverage() {
        ResultTable grid = new ResultTable("coverage", "figure", "value")
                .row("reach in a typical column", share(diagnosis.reach()))
                .row("rows that a KD-tree visits", share(diagnosis.trees().kdTree()))
                .row("rows that a ball tree visits", share(diagnosis.trees().ballTree()));
        if (diagnosis.queries() > 0) {
            grid.row("queries outside the data", diagnosis.outsiders().size());
        }
        ResultTable outsiders =
                new ResultTable("outsiders", "query", "times the usual distance", "beyond the range of");
        for (Outsider outsider : diagnosis.outsiders()) {
            String column = outsider.column() < 0
                    ? ""
                    : diagnosis.columns().get(outsider.column()).name();
            outsiders.row(queryName.apply(outsider.query()), fixed(outsider.remoteness(), 1), column);
        }
        return new Section(
                "Coverage and trees",
                "Where rows are sparse, a neighbourhood reaches across much of every column, and a tree can rule little out.",
                List.of(grid, outsiders),
                _ -> {});
    }
}
