package dev.kith.cli.learn;

import dev.kith.cli.report.ResultTable;
import dev.kith.io.Features;
import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An assessment, and the features of the table whose rows it scored. */
record ScoredRows(Assessment assessment, Features features) {
    /** Each row's target, beside the prediction of a model that had not seen it. */
    ResultTable table() {
        List<String> header = new ArrayList<>(List.of("row"));
        switch (assessment.truth()) {
            case Labels<?> labels -> {
                header.addAll(List.of("actual", "prediction", "probability"));
                IntStream.range(0, listed(labels))
                        .forEach(label -> header.add("probability_" + ScoreTables.name(labels, label)));
            }
            case Values values ->
                PredictionWriter.suffixes(values)
                        .forEach(suffix -> header.addAll(List.of("actual" + suffix, "prediction" + suffix)));
        }
        ResultTable table = new ResultTable("predictions", header.toArray(String[]::new)).whole();
        int[] rows = assessment.rows();
        for (int i = 0; i < rows.length; i++) {
            table.row(cells(i, rows[i]).toArray());
        }
        return table;
    }

    private List<Object> cells(int i, int row) {
        List<Object> cells = new ArrayList<>();
        cells.add(features.id().<Object>map(id -> id.text(row)).orElse(row));
        switch (assessment.truth()) {
            case Labels<?> labels -> {
                int predicted = assessment.predictedClass(i);
                cells.addAll(List.of(
                        ScoreTables.name(labels, labels.code(row)),
                        ScoreTables.name(labels, predicted),
                        assessment.probability(i, predicted)));
                IntStream.range(0, listed(labels)).forEach(label -> cells.add(assessment.probability(i, label)));
            }
            case Values values ->
                IntStream.range(0, values.width())
                        .forEach(target ->
                                cells.addAll(List.of(values.get(row, target), assessment.predictedValue(i, target))));
        }
        return cells;
    }

    private static int listed(Labels<?> labels) {
        return labels.classes().size() <= Measure.MAX_RANKED_CLASSES
                ? labels.classes().size()
                : 0;
    }
}
