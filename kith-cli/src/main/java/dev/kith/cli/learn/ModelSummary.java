package dev.kith.cli.learn;

import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.table.TableDataset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of an evaluation as lines for a person. */
final class ModelSummary {
    private static final int MAX_CLASSES_SHOWN = 12;

    private static final int MAX_COLUMNS_SHOWN = 5;

    private ModelSummary() {}

    /** What was chosen, and how sure that is. */
    static List<String> choice(Evaluation evaluation, TableDataset examples) {
        List<String> lines = new ArrayList<>(
                List.of(ModelText.decision(evaluation, examples.data().usableRows().length)));
        ModelText.doubt(evaluation).ifPresent(lines::add);
        return lines;
    }

    /** The weightiest columns, if their weights were learned. */
    static List<String> columns(Preprocessing fitted) {
        List<String> weightiest = fitted.columnWeights().stream()
                .limit(MAX_COLUMNS_SHOWN)
                .map(column -> column.name() + " "
                        + ResultTable.Cell.share(column.share()).text())
                .toList();
        return weightiest.isEmpty()
                ? List.of()
                : List.of("The largest shares of the distance: " + String.join(", ", weightiest) + ".");
    }

    /** The scores and, for a few classes, those of each and the confusion matrix. */
    static List<String> scores(Assessment assessment) {
        List<String> lines = new ArrayList<>(List.of(ModelText.source(assessment) + ":"));
        lines.addAll(lines(ScoreTables.scores(assessment)));
        ModelText.expectation(assessment).ifPresent(sentence -> lines.addAll(List.of("", sentence)));
        if (assessment.truth() instanceof Labels<?> labels && labels.classes().size() <= MAX_CLASSES_SHOWN) {
            lines.addAll(lines(ScoreTables.classes(assessment)));
            lines.addAll(lines(ScoreTables.matrix(assessment, labels)));
        }
        return lines;
    }

    private static List<String> lines(ResultTable table) {
        return Stream.concat(Stream.of(""), table.lines().stream()).toList();
    }
}
