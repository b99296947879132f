package dev.kith.cli.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.cli.frame.TextTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** The outcome of an evaluation as lines for a person. */
final class Summary {
    private static final int MOST_CLASSES_SHOWN = 12;

    private Summary() {}

    /** What was chosen, and how sure that is. */
    static List<String> choice(Evaluation evaluation, Examples examples) {
        List<String> lines = new ArrayList<>(
                List.of(Words.decision(evaluation, examples.data().usableRows().length)));
        Words.doubt(evaluation).ifPresent(lines::add);
        return lines;
    }

    /** The scores and, for a few classes, the confusion matrix. */
    static List<String> scores(Assessment assessment) {
        List<String> lines = new ArrayList<>(List.of(Words.source(assessment) + ":"));
        lines.addAll(lines(Sheet.scores(assessment)));
        if (assessment.truth() instanceof Labels<?> labels && labels.classes().size() <= MOST_CLASSES_SHOWN) {
            lines.addAll(lines(Sheet.matrix(assessment, labels)));
        }
        return lines;
    }

    private static List<String> lines(Sheet sheet) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TextTable table = new TextTable(bytes, sheet.header());
        sheet.write(table, true);
        table.finish();
        return ("\n" + bytes.toString(UTF_8)).lines().toList();
    }
}
