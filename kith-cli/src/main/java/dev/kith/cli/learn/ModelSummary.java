package dev.kith.cli.learn;

import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of an evaluation as lines for a person. */
final class ModelSummary {
    private static final int MAX_CLASSES_SHOWN = 12;

    private ModelSummary() {}

    /** What was chosen, and how sure that is. */
    static List<String> choice(Evaluation evaluation, Examples examples) {
        List<String> lines = new ArrayList<>(
                List.of(ModelText.decision(evaluation, examples.data().usableRows().length)));
        ModelText.doubt(evaluation).ifPresent(lines::add);
        return lines;
    }

    /** The scores and, for a few classes, the confusion matrix. */
    static List<String> scores(Assessment assessment) {
        List<String> lines = new ArrayList<>(List.of(ModelText.source(assessment) + ":"));
        lines.addAll(lines(ScoreTables.scores(assessment)));
        if (assessment.truth() instanceof Labels<?> labels && labels.classes().size() <= MAX_CLASSES_SHOWN) {
            lines.addAll(lines(ScoreTables.matrix(assessment, labels)));
        }
        return lines;
    }

    private static List<String> lines(ResultTable table) {
        return Stream.concat(Stream.of(""), table.lines().stream()).toList();
    }
}
