package dev.kith.cli.learn;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Inputs;
import dev.kith.learn.LabelPrediction;
import dev.kith.learn.Labels;
import dev.kith.learn.Model;
import dev.kith.learn.Prediction;
import dev.kith.learn.ValuePrediction;
import dev.kith.learn.Values;
import dev.kith.learn.table.TableDataset;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The map of what a model of two features predicts everywhere, under the rows that it learned from. */
final class DecisionRegions {
    private static final int CELLS = 140;
    private static final int MAX_CLASSES = 20;
    private static final int BANDS = 4;
    private static final double MARGIN = 0.03;

    private final Model<?> model;
    private final List<String> names;

    /** For a numeric target, the values at which one band ends and the next begins. */
    private final double[] cuts;

    private DecisionRegions(Model<?> model, int[] rows) {
        this.model = model;
        switch (model.targets()) {
            case Labels<?> labels -> {
                cuts = new double[0];
                names = labels.classes().stream().map(String::valueOf).toList();
            }
            case Values values -> {
                double[] sorted = Arrays.stream(rows)
                        .mapToDouble(row -> values.get(row, 0))
                        .sorted()
                        .toArray();
                cuts = IntStream.range(1, BANDS)
                        .mapToDouble(band -> sorted[band * sorted.length / BANDS])
                        .distinct()
                        .toArray();
                names = IntStream.rangeClosed(0, cuts.length)
                        .mapToObj(band -> band < cuts.length
                                ? "up to " + Numbers.rounded(cuts[band], 4)
                                : "above " + Numbers.rounded(cuts[band - 1], 4))
                        .toList();
            }
        }
    }

    /** Adds the map, if there are two numeric features and few enough classes to tell their colours apart. */
    static void add(Page page, TableDataset examples, Evaluation evaluation) {
        Inputs inputs = examples.data().inputs();
        boolean crowded = examples.data().targets() instanceof Labels<?> labels
                && labels.classes().size() > MAX_CLASSES;
        if (inputs.numberNames().size() != 2 || !inputs.textNames().isEmpty() || crowded) {
            return;
        }
        Vectors points = inputs.numbers().orElseThrow();
        int[] usable = examples.data().usableRows();
        int[] rows = ErrorCharts.plotted(usable.length)
                .map(i -> usable[i])
                .filter(row -> !Double.isNaN(points.get(row, 0)) && !Double.isNaN(points.get(row, 1)))
                .toArray();
        if (rows.length > 0) {
            page.section("Decision regions")
                    .chart(
                            new DecisionRegions(evaluation.model(), rows).plot(inputs.numberNames(), points, rows),
                            "The tint is what the model predicts at each place, and the points are training rows. "
                                    + "Small islands are a sign of following noise.");
        }
    }

    private Plot plot(List<String> columns, Vectors points, int[] rows) {
        boolean map = model.metric().equals(Metric.HAVERSINE);
        int across = map ? 1 : 0;
        int up = 1 - across;
        double[] xs = edges(points, rows, across, Double.MAX_VALUE);
        double[] ys = edges(points, rows, up, map ? 90 : Double.MAX_VALUE);
        List<? extends Prediction> found =
                model.predictAll(Vectors.generate(CELLS * CELLS, 2, Precision.DOUBLE, (cell, point) -> {
                    point[across] = (xs[cell % CELLS] + xs[cell % CELLS + 1]) / 2;
                    point[up] = (ys[cell / CELLS] + ys[cell / CELLS + 1]) / 2;
                }));
        int[][] tints = new int[CELLS][CELLS];
        IntStream.range(0, found.size()).forEach(cell -> tints[cell / CELLS][cell % CELLS] = tint(found.get(cell)));
        Plot plot = new Plot(
                        "What the model predicts",
                        Axis.linear(columns.get(across)).range(xs[0], xs[CELLS]),
                        Axis.linear(columns.get(up)).range(ys[0], ys[CELLS]))
                .regions(names, xs, ys, tints);
        for (int i = 0; i < names.size(); i++) {
            int tint = i;
            int[] own =
                    Arrays.stream(rows).filter(row -> tintOfRow(row) == tint).toArray();
            plot.points(names.get(tint), column(points, own, across), column(points, own, up));
        }
        return plot;
    }

    private int tint(Prediction prediction) {
        return prediction.isEmpty()
                ? -1
                : switch (prediction) {
                    case LabelPrediction<?> label -> label.vote().winner();
                    case ValuePrediction value -> band(value.means().getFirst().value());
                };
    }

    private int tintOfRow(int row) {
        return switch (model.targets()) {
            case Labels<?> labels -> labels.code(row);
            case Values values -> band(values.get(row, 0));
        };
    }

    private int band(double value) {
        return (int) Arrays.stream(cuts).filter(cut -> value > cut).count();
    }

    private static double[] edges(Vectors points, int[] rows, int column, double limit) {
        DoubleSummaryStatistics values =
                Arrays.stream(column(points, rows, column)).summaryStatistics();
        double margin = values.getMax() > values.getMin() ? MARGIN * (values.getMax() - values.getMin()) : 1;
        double low = Math.max(-limit, values.getMin() - margin);
        double high = Math.min(limit, values.getMax() + margin);
        return IntStream.rangeClosed(0, CELLS)
                .mapToDouble(edge -> low + (high - low) * edge / CELLS)
                .toArray();
    }

    private static double[] column(Vectors points, int[] rows, int column) {
        return Arrays.stream(rows).mapToDouble(row -> points.get(row, column)).toArray();
    }
}
