package dev.kith.cli.learn;

import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.RocCurve;
import java.util.List;
import java.util.stream.IntStream;

/** The part of the report that shows how far a classifier's probabilities can be trusted. */
final class ProbabilityCharts {
    private static final int MAX_CURVES = 8;
    private static final int MAX_POINTS_OF_A_CURVE = 300;
    private static final double[] DIAGONAL = {0, 1};

    private ProbabilityCharts() {}

    static void add(Page page, Assessment assessment, Labels<?> labels) {
        int classes = labels.classes().size();
        if (classes < 2) {
            return;
        }
        List<Assessment.CalibrationBin> bins = assessment.calibration();
        String subject =
                classes == 2 ? "probability of " + ScoreTables.name(labels, 1) : "probability of the predicted class";
        page.section("Probabilities")
                .chart(
                        new Plot(
                                        "Calibration",
                                        Axis.linear(subject).range(0, 1),
                                        Axis.linear("share of the rows that have it")
                                                .range(0, 1))
                                .line(
                                        "this model",
                                        bins.stream()
                                                .mapToDouble(Assessment.CalibrationBin::probability)
                                                .toArray(),
                                        bins.stream()
                                                .mapToDouble(Assessment.CalibrationBin::frequency)
                                                .toArray())
                                .dashed("perfect", DIAGONAL, DIAGONAL),
                        "Each point is a tenth of the rows, or more where they tie. On the diagonal, a probability means what it says.");
        if (classes <= MAX_CURVES) {
            Plot plot = new Plot(
                    "ROC curve",
                    Axis.linear("false positive rate").range(0, 1),
                    Axis.linear("true positive rate").range(0, 1));
            IntStream.range(classes == 2 ? 1 : 0, classes)
                    .forEach(label -> addCurve(plot, ScoreTables.name(labels, label), assessment.roc(label)));
            page.chart(
                    plot.dashed("guessing", DIAGONAL, DIAGONAL),
                    "As the threshold falls, more of a class is caught, and more of the rest with it. The nearer to the top left, the better.");
        }
    }

    private static void addCurve(Plot plot, String name, RocCurve curve) {
        List<RocCurve.Point> all = curve.points();
        int count = Math.min(all.size(), MAX_POINTS_OF_A_CURVE);
        List<RocCurve.Point> shown = IntStream.range(0, count)
                .mapToObj(i -> all.get((int) ((all.size() - 1L) * i / (count - 1))))
                .toList();
        if (!shown.isEmpty()) {
            plot.line(
                    name + ", AUC " + ModelText.score(Measure.AUC, curve.area()),
                    shown.stream()
                            .mapToDouble(RocCurve.Point::falsePositiveRate)
                            .toArray(),
                    shown.stream().mapToDouble(RocCurve.Point::truePositiveRate).toArray());
        }
    }
}
