package dev.kith.cli.learn;

import dev.kith.cli.report.Axis;
import dev.kith.cli.report.HeatMap;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The part of the report that shows where a model goes wrong. */
final class ErrorCharts {
    private static final int MAX_CLASSES = 40;
    private static final int MAX_TARGETS = 6;
    private static final int MAX_POINTS = 1500;

    private ErrorCharts() {}

    static void addConfusion(Page page, Assessment assessment, Labels<?> labels) {
        List<String> names = labels.classes().stream().map(String::valueOf).toList();
        page.section("Mistakes");
        if (names.size() <= MAX_CLASSES) {
            double[][] counts = new double[names.size()][names.size()];
            assessment.confusion().forEach(cell -> counts[cell.actual()][cell.predicted()] = cell.rows());
            page.chart(
                    new HeatMap(
                            "Confusion matrix",
                            new HeatMap.Side("actual", names),
                            new HeatMap.Side("predicted", names),
                            counts),
                    "Each cell counts the rows of one class that were given another. Right answers lie on the diagonal.");
        } else {
            ResultTable table = ScoreTables.confusion(
                    assessment.confusion().stream()
                            .filter(cell -> cell.actual() != cell.predicted())
                            .sorted(Comparator.comparingInt(cell -> -cell.rows()))
                            .limit(MAX_CLASSES)
                            .toList(),
                    labels);
            page.paragraph("The commonest mistakes among " + names.size() + " classes.")
                    .table(table.header(), table.shown());
        }
        if (names.size() <= MAX_CLASSES) {
            ResultTable classes = ScoreTables.classes(assessment);
            page.table(classes.header(), classes.shown());
        }
    }

    static void addResiduals(Page page, Assessment assessment, Values values) {
        int[] rows = assessment.rows();
        page.section("Residuals");
        for (int column = 0; column < Math.min(MAX_TARGETS, values.width()); column++) {
            int target = column;
            String name = values.names().get(target);
            double[] predicted = plotted(rows.length)
                    .mapToDouble(i -> assessment.predictedValue(i, target))
                    .toArray();
            double[] residuals = plotted(rows.length)
                    .mapToDouble(i -> values.get(rows[i], target) - assessment.predictedValue(i, target))
                    .toArray();
            page.chart(
                    new Plot(
                                    "Residuals of " + name,
                                    Axis.linear("predicted " + name),
                                    Axis.linear("actual − predicted"))
                            .points("", predicted, residuals)
                            .markY("", 0),
                    "Each point is a row that the model had not seen. An even band around 0 is good; a slope or a "
                            + "funnel shows where the model is biased or less sure.");
        }
    }

    /** The positions, among so many, that a plot has room for. They are the same on every call. */
    static IntStream plotted(int size) {
        return size <= MAX_POINTS
                ? IntStream.range(0, size)
                : new Random(0).ints(0, size).distinct().limit(MAX_POINTS);
    }
}
