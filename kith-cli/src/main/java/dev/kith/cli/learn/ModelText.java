package dev.kith.cli.learn;

import dev.kith.cli.frame.Numbers;
import dev.kith.io.Features;
import dev.kith.learn.Assessment;
import dev.kith.learn.Choice;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.ScoreInterval;
import dev.kith.learn.Targets;
import dev.kith.learn.Validation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the terminal and the report say about a model. */
final class ModelText {
    private static final int MAX_LISTED = 12;

    private ModelText() {}

    static String list(List<?> items) {
        String shown = items.stream().limit(MAX_LISTED).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > MAX_LISTED ? shown + " and " + (items.size() - MAX_LISTED) + " more" : shown;
    }

    /** Four decimals, or for an error in the target's own units, five digits. */
    static String score(Measure measure, double value) {
        return measure == Measure.RMSE || measure == Measure.MAE
                ? Numbers.rounded(value, 5)
                : String.format(Locale.ROOT, "%.4f", value);
    }

    static String k(Choice choice) {
        return choice.k() == Choice.ALL ? "all" : Integer.toString(choice.k());
    }

    static String choice(Choice choice) {
        return (choice.k() == Choice.ALL ? "all rows within the radius" : "k = " + choice.k()) + ", "
                + (choice.scaling() == Scaling.NONE ? "no" : choice.scaling()) + " scaling"
                + (choice.adjustment() > 0 ? ", " : " and ") + choice.weighting() + " weights"
                + (choice.adjustment() > 0
                        ? " and neighbours adjusted by " + Numbers.rounded(choice.adjustment(), 3)
                        : "");
    }

    /** What score to expect on new rows, unless too few were scored to tell. */
    static Optional<String> expectation(Assessment assessment) {
        Measure measure = assessment.score().measure();
        ScoreInterval interval = assessment.interval(measure);
        return Double.isNaN(interval.low())
                ? Optional.empty()
                : Optional.of("On " + Numbers.count(interval.rows(), "new row") + " like these, the " + measure
                        + " will be from " + score(measure, interval.low()) + " to " + score(measure, interval.high())
                        + ", 19 times in 20.");
    }

    /** The plain statement that a model has learned nothing, if it has not. */
    static Optional<String> warning(Assessment assessment) {
        return assessment.beatsBaseline() ? Optional.empty() : Optional.of(noBetter(assessment.truth()));
    }

    static String noBetter(Targets targets) {
        return "The model is no better than always guessing the "
                + (targets instanceof Labels ? "commonest class." : "mean.");
    }

    /** How many new rows have a category that training never saw, if any do. */
    static Optional<String> unseen(Preprocessing fitted, Inputs inputs, Features features) {
        List<String> counts = fitted.unseenCategories(inputs).entrySet().stream()
                .map(column -> Numbers.count(column.getValue(), "row") + " in " + column.getKey())
                .toList();
        return counts.isEmpty()
                ? Optional.empty()
                : Optional.of(features.table().name() + ": categories that training never saw count as missing: "
                        + String.join(", ", counts) + ".");
    }

    /** How many new rows have no value at all, if any do. */
    static Optional<String> emptyRows(Inputs inputs, Features features) {
        int[] empty = IntStream.range(0, inputs.size()).filter(inputs::isEmpty).toArray();
        return empty.length == 0
                ? Optional.empty()
                : Optional.of(features.table().place(empty[0]) + ": every feature is missing"
                        + (empty.length > 1 ? ", as in " + Numbers.count(empty.length - 1, "other row") : "")
                        + ", so the prediction is that for an average row.");
    }

    /** What was chosen, and how. */
    static String decision(Evaluation evaluation, int rows) {
        if (!evaluation.isTuned()) {
            return "Using " + choice(evaluation.choice()) + ".";
        }
        Validation validation = evaluation.validation();
        String folds = validation.folds() == validation.rows() ? "leave-one-out" : validation.folds() + "-fold";
        return "Chose " + choice(evaluation.choice()) + ", by "
                + validation.best().score().measure() + " in " + folds + " cross-validation"
                + (validation.rows() < rows ? " on a sample of " + Numbers.count(validation.rows(), "row") : "")
                + (evaluation.choice().confidence() < 1 ? ", and calibrated its probabilities." : ".");
    }

    /** The warning that another k would do as well, if it would. */
    static Optional<String> doubt(Evaluation evaluation) {
        List<Validation.Trial> rivals =
                evaluation.isTuned() ? evaluation.validation().rivals() : List.of();
        return rivals.isEmpty()
                ? Optional.empty()
                : Optional.of("k = " + evaluation.choice().k() + " is not clearly ahead of k = "
                        + list(rivals.stream().map(trial -> trial.choice().k()).toList()) + ".");
    }

    /** Where the scored rows came from. */
    static String source(Assessment assessment) {
        String rows = Numbers.count(assessment.rows().length, "row");
        String sentence = switch (assessment.source()) {
            case FOLDS -> "Scores by cross-validation on " + rows;
            case NESTED_FOLDS ->
                "Scores by nested cross-validation on " + rows + ", none of which helped to choose its own model";
            case HELD_OUT_ROWS -> "Scores on " + rows + " that were held out from choosing and training";
            case TEST_DATA -> "Scores on the test file's " + rows;
        };
        return assessment.unanswered() == 0
                ? sentence
                : sentence + " (" + Numbers.grouped(assessment.unanswered())
                        + " had no neighbour within the radius, and count as the baseline's guess)";
    }
}
