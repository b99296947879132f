package dev.kith.cli.learn;

import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.learn.Classifier;
import dev.kith.learn.Labels;
import dev.kith.learn.Learner;
import dev.kith.learn.Model;
import dev.kith.learn.Targets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The decision threshold of a classifier of two classes. */
final class ThresholdOption {
    @Option(
            names = "--threshold",
            paramLabel = "[CLASS=]P",
            description = "Of two classes, predict this one from the probability P on. The default class is the "
                    + "second in order, such as yes or 1.")
    private @Nullable String text;

    Learner<?> apply(Learner<?> learner, Targets targets) {
        return text == null ? learner : learner.threshold(label(text, targets), probability(text));
    }

    Model<?> apply(Model<?> model) {
        if (text == null) {
            return model;
        }
        Object label = label(text, model.targets());
        return ((Classifier<?>) model).withThreshold(label, probability(text));
    }

    private static Object label(String text, Targets targets) {
        List<?> classes = targets instanceof Labels<?> labels ? labels.classes() : List.of();
        UsageException.require(classes.size() == 2, "--threshold is for a target with two classes");
        int equals = text.lastIndexOf('=');
        String name = equals < 0 ? String.valueOf(classes.getLast()) : text.substring(0, equals);
        return Stream.<Object>concat(
                        classes.stream().filter(name::equals),
                        classes.stream().filter(label -> name.equalsIgnoreCase(label.toString())))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        "--threshold: there is no class '" + name + "'; choose from " + ModelText.list(classes)));
    }

    private static double probability(String text) {
        return LearnOptions.parse(
                "--threshold", text.substring(text.lastIndexOf('=') + 1), new Converters.Share()::convert);
    }
}
