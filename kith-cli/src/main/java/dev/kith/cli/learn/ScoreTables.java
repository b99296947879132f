package dev.kith.cli.learn;

import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Choice;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Score;
import dev.kith.learn.ScoreInterval;
import dev.kith.learn.Validation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of a validation as tables, which can go to a file, a terminal or a page. */
final class ScoreTables {
    private static final String ADJUST = "adjust";

    private ScoreTables() {}

    /** The training and the validated score of each k, under the best scaling and weights. */
    static ResultTable curve(Evaluation evaluation) {
        List<Validation.Trial> trials = evaluation.validation().curve();
        ResultTable table = table("k", trials, "k", "train", "cv", "sd", "scale", "weights");
        for (int i = 0; i < trials.size(); i++) {
            List<Object> row = new ArrayList<>(cells(trials.get(i), table));
            row.add(
                    1,
                    figure(
                            trials.get(i).score().measure(),
                            evaluation.trainingScores().get(i)));
            table.row(row.toArray());
        }
        return table;
    }

    static ResultTable trials(List<Validation.Trial> trials) {
        ResultTable table = table("trials", trials, "k", "cv", "sd", "scale", "weights");
        trials.forEach(trial -> table.row(cells(trial, table).toArray()));
        return table;
    }

    /** Every measure, beside the baseline's. */
    static ResultTable scores(Assessment assessment) {
        ResultTable table = new ResultTable("scores", "measure", "score", "sd", "baseline").whole();
        for (Measure measure : Measure.of(assessment.truth())) {
            Score score = assessment.score(measure);
            table.row(
                    measure,
                    figure(measure, score.mean()),
                    figure(measure, score.folds().size() > 1 ? score.spread() : Double.NaN),
                    figure(measure, assessment.baseline(measure).mean()));
        }
        return table;
    }

    /** Where every measure will lie on new rows. */
    static ResultTable intervals(Assessment assessment) {
        ResultTable table = new ResultTable("intervals", "measure", "score", "rows", "low", "high").whole();
        for (Measure measure : Measure.of(assessment.truth())) {
            ScoreInterval interval = assessment.interval(measure);
            table.row(
                    measure,
                    figure(measure, assessment.score(measure).mean()),
                    interval.rows(),
                    figure(measure, interval.low()),
                    figure(measure, interval.high()));
        }
        return table;
    }

    /** The precision and recall of each class. */
    static ResultTable classes(Assessment assessment) {
        ResultTable table = new ResultTable("classes", "class", "rows", "precision", "recall").whole();
        for (Assessment.ClassScore score : assessment.classScores()) {
            table.row(
                    name((Labels<?>) assessment.truth(), score.label()),
                    score.support() == (int) score.support()
                            ? (Object) (int) score.support()
                            : (Object) score.support(),
                    figure(Measure.ACCURACY, score.precision()),
                    figure(Measure.ACCURACY, score.recall()));
        }
        return table;
    }

    /** The features by their learned weight. */
    static ResultTable columns(Preprocessing fitted) {
        ResultTable table = new ResultTable("columns", "column", "share", "transform");
        fitted.columnWeights()
                .forEach(column -> table.row(
                        column.name(), ResultTable.Cell.share(column.share()), column.isLogarithmic() ? "log" : ""));
        return table;
    }

    /** Cells of the confusion matrix, one to a row. */
    static ResultTable confusion(List<Assessment.Confusion> cells, Labels<?> labels) {
        ResultTable table = new ResultTable("confusion", "actual", "predicted", "rows").whole();
        cells.forEach(cell -> table.row(name(labels, cell.actual()), name(labels, cell.predicted()), cell.rows()));
        return table;
    }

    /** The confusion matrix, with a row for each true class. */
    static ResultTable matrix(Assessment assessment, Labels<?> labels) {
        int size = labels.classes().size();
        Stream<String> names = IntStream.range(0, size).mapToObj(code -> name(labels, code));
        ResultTable table = new ResultTable(
                        "matrix",
                        Stream.concat(Stream.of("actual \\ predicted"), names).toArray(String[]::new))
                .whole();
        Object[][] rows = new Object[size][1 + size];
        for (int code = 0; code < size; code++) {
            Arrays.fill(rows[code], 0);
            rows[code][0] = name(labels, code);
        }
        assessment.confusion().forEach(cell -> rows[cell.actual()][1 + cell.predicted()] = cell.rows());
        Stream.of(rows).forEach(table::row);
        return table;
    }

    static String name(Labels<?> labels, int code) {
        return String.valueOf(labels.classes().get(code));
    }

    private static ResultTable.Cell figure(Measure measure, double value) {
        return new ResultTable.Cell(value, Double.isNaN(value) ? "" : ModelText.score(measure, value));
    }

    /** A table of trials, with a last column for the adjustment if any has one. */
    private static ResultTable table(String key, List<Validation.Trial> trials, String... header) {
        Stream<String> last =
                trials.stream().anyMatch(trial -> trial.choice().adjustment() > 0) ? Stream.of(ADJUST) : Stream.of();
        return new ResultTable(key, Stream.concat(Stream.of(header), last).toArray(String[]::new)).whole();
    }

    private static List<Object> cells(Validation.Trial trial, ResultTable table) {
        Choice choice = trial.choice();
        Score score = trial.score();
        List<Object> cells = List.of(
                choice.k() == Choice.ALL ? "" : choice.k(),
                figure(score.measure(), score.mean()),
                figure(score.measure(), score.spread()),
                choice.scaling(),
                choice.weighting(),
                choice.adjustment());
        return table.header().contains(ADJUST) ? cells : cells.subList(0, cells.size() - 1);
    }
}
