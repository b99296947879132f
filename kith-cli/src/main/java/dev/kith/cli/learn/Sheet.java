package dev.kith.cli.learn;

import dev.kith.io.RowWriter;
import dev.kith.learn.Assessment;
import dev.kith.learn.Choice;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.Validation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A small table of validation results, which can go to a file, a terminal or a page. */
record Sheet(List<String> header, List<List<Cell>> rows) {
    /** One cell, in full for a program and rounded for a person. */
    sealed interface Cell {
        String shown();
    }

    record Text(String shown) implements Cell {}

    record Count(int value) implements Cell {
        @Override
        public String shown() {
            return Integer.toString(value);
        }
    }

    record Figure(Measure measure, double value) implements Cell {
        @Override
        public String shown() {
            return Double.isNaN(value) ? "" : Words.score(measure, value);
        }
    }

    /** The training and the validated score of each k, under the best scaling and weights. */
    static Sheet curve(Evaluation evaluation) {
        List<Validation.Trial> trials = evaluation.validation().curve();
        List<Double> training = evaluation.trainingScores();
        List<List<Cell>> rows = new ArrayList<>();
        for (Validation.Trial trial : trials) {
            List<Cell> row = new ArrayList<>(cells(trial));
            row.add(1, new Figure(trial.score().measure(), training.get(rows.size())));
            rows.add(row);
        }
        return new Sheet(List.of("k", "train", "cv", "sd", "scale", "weights"), rows);
    }

    static Sheet trials(List<Validation.Trial> trials) {
        return new Sheet(
                List.of("k", "cv", "sd", "scale", "weights"),
                trials.stream().map(Sheet::cells).toList());
    }

    /** Every measure, beside the baseline's. */
    static Sheet scores(Assessment assessment) {
        List<List<Cell>> rows = new ArrayList<>();
        for (Measure measure : Measure.of(assessment.truth())) {
            Score score = assessment.score(measure);
            rows.add(List.of(
                    new Text(measure.toString()),
                    new Figure(measure, score.mean()),
                    new Figure(measure, score.folds().size() > 1 ? score.spread() : Double.NaN),
                    new Figure(measure, assessment.baseline(measure).mean())));
        }
        return new Sheet(List.of("measure", "score", "sd", "baseline"), rows);
    }

    /** Cells of the confusion matrix, one to a row. */
    static Sheet confusion(List<Assessment.Confusion> cells, Labels<?> labels) {
        List<List<Cell>> rows = cells.stream()
                .map(cell -> List.<Cell>of(
                        name(labels, cell.actual()), name(labels, cell.predicted()), new Count(cell.rows())))
                .toList();
        return new Sheet(List.of("actual", "predicted", "rows"), rows);
    }

    /** The confusion matrix, with a row for each true class. */
    static Sheet matrix(Assessment assessment, Labels<?> labels) {
        int size = labels.classes().size();
        List<String> header = new ArrayList<>(List.of("actual \\ predicted"));
        List<List<Cell>> rows = new ArrayList<>();
        for (int code = 0; code < size; code++) {
            header.add(name(labels, code).shown());
            List<Cell> row = new ArrayList<>(List.of(name(labels, code)));
            IntStream.range(0, size).forEach(_ -> row.add(new Count(0)));
            rows.add(row);
        }
        assessment
                .confusion()
                .forEach(cell -> rows.get(cell.actual()).set(1 + cell.predicted(), new Count(cell.rows())));
        return new Sheet(header, rows);
    }

    List<List<String>> shown() {
        return rows.stream().map(row -> row.stream().map(Cell::shown).toList()).toList();
    }

    void write(RowWriter writer, boolean rounded) {
        for (List<Cell> row : rows) {
            for (Cell cell : row) {
                switch (cell) {
                    case Count(int value) -> writer.number(value);
                    case Figure(var _, double value) when !rounded -> writer.number(value);
                    case Figure _, Text _ -> writer.text(cell.shown());
                }
            }
            writer.endRow();
        }
    }

    private static Cell name(Labels<?> labels, int code) {
        return new Text(String.valueOf(labels.classes().get(code)));
    }

    private static List<Cell> cells(Validation.Trial trial) {
        Choice choice = trial.choice();
        Score score = trial.score();
        return List.of(
                choice.k() == Choice.ALL ? new Text("") : new Count(choice.k()),
                new Figure(score.measure(), score.mean()),
                new Figure(score.measure(), score.spread()),
                new Text(choice.scaling().toString()),
                new Text(choice.weighting().toString()));
    }
}
