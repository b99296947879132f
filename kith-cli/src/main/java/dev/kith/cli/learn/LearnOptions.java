package dev.kith.cli.learn;

import dev.kith.Metric;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.MethodOptions;
import dev.kith.cli.options.MetricOption;
import dev.kith.cli.options.WorkOptions;
import dev.kith.learn.Choice;
import dev.kith.learn.Dataset;
import dev.kith.learn.Knn;
import dev.kith.learn.Labels;
import dev.kith.learn.Learner;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.treat.Treatment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** What kind of model to make, and how to choose what is left open. */
final class LearnOptions {
    private static final int LONGEST_RANGE = 1000;

    @Option(
            names = "-k",
            split = ",",
            paramLabel = "N",
            description = "The number of neighbours, or several to choose from, as in 1,3,9 or 1-30. "
                    + "The default is the best of a dozen from 1 to 101.")
    private List<String> ks = new ArrayList<>();

    @Option(
            names = "--radius",
            paramLabel = "R",
            description = "Take the rows within this distance, and at most k of them if -k is given.")
    private @Nullable Double radius;

    @Option(
            names = "--scale",
            split = ",",
            paramLabel = "S",
            description = "none, standard, minmax, robust or learned. The default, auto, takes the best.")
    private List<String> scalings = new ArrayList<>();

    @Option(
            names = "--weights",
            split = ",",
            paramLabel = "W",
            description = "uniform, distance or gaussian. The default, auto, takes the best.")
    private List<String> weightings = new ArrayList<>();

    @Option(
            names = "--adjust",
            split = ",",
            paramLabel = "A",
            description = "Under learned scaling, how fully to correct each neighbour for how it differs from the new "
                    + "row, from 0 to 1. The default, auto, takes the best of 0, 0.5 and 1.")
    private List<String> adjustments = new ArrayList<>();

    @Option(names = "--balanced", description = "Give each class the same total weight, however rare it is.")
    private boolean balanced;

    @Option(
            names = "--treat",
            split = ",",
            paramLabel = "T",
            description = "After scaling, select columns (filter, relief), project them (pca, random) or learn a "
                    + "metric (nca), inside each fold. Add the columns to leave, as in pca:20, or let Kith choose.")
    private List<String> treatments = new ArrayList<>();

    @Option(
            names = "--impute",
            paramLabel = "K",
            converter = Converters.Positive.class,
            description =
                    "Fill each missing value from this many neighbours, inside each fold. The default is the column's mean.")
    private @Nullable Integer donors;

    @Mixin
    private MetricOption metric;

    @Mixin
    private MethodOptions method;

    @Option(
            names = "--score",
            paramLabel = "NAME",
            description =
                    "What to choose by: accuracy, balanced-accuracy, f1, log-loss, brier or auc; for regression r2, rmse or mae.")
    private @Nullable String measure;

    @Mixin
    private WorkOptions work;

    /** The learner that the options describe. A wrong option is refused here, before any file is read. */
    Learner<?> learner(Console console) {
        Scaling[] scales = choices("--scale", scalings, Scaling::parse).toArray(Scaling[]::new);
        Weighting[] weights = choices("--weights", weightings, Weighting::parse).toArray(Weighting[]::new);
        UsageException.require(
                !metric().equals(Metric.DOT) || Stream.of(weights).allMatch(Weighting.UNIFORM::equals),
                "only --weights uniform works with --metric dot, whose distances can be negative");
        UsageException.require(
                radius == null || radius >= 0 || (metric().equals(Metric.DOT) && radius < 0),
                "--radius must be at least 0, not " + radius);
        UsageException.require(
                method.method().supports(metric()),
                "--method " + method.method() + " does not work with --metric " + metric());
        Learner<?> learner = Knn.learner()
                .k(ks.stream()
                        .flatMapToInt(text -> parse("-k", text, LearnOptions::range))
                        .toArray())
                .scale(scales)
                .weights(weights)
                .steps(treatments())
                .metric(metric())
                .method(method.method())
                .adjust(choices("--adjust", adjustments, LearnOptions::adjustment).stream()
                        .mapToDouble(each -> each)
                        .toArray())
                .seed(work.seed())
                .threads(threads())
                .progress(console.progress());
        Double recall = method.recall();
        learner = recall == null ? learner : learner.targetRecall(recall);
        learner = radius == null ? learner : learner.radius(radius);
        learner = donors == null ? learner : learner.impute(donors);
        learner = balanced ? learner.balanced() : learner;
        return measure == null ? learner : learner.measure(parse("--score", measure, Measure::parse));
    }

    /** Refuses options that do not suit the data. */
    void check(Dataset data) {
        boolean classes = data.targets() instanceof Labels;
        UsageException.require(classes || !balanced, "--balanced is for classes; add --task classify, or drop it");
        UsageException.require(
                measure == null || Measure.of(data.targets()).contains(Measure.parse(measure)),
                "--score " + measure + " does not suit " + (classes ? "classification" : "regression")
                        + "; choose from " + ModelText.list(Measure.of(data.targets())));
    }

    /** Whether the user named every value to try. */
    boolean namesAll() {
        return (!ks.isEmpty() || radius != null) && isNamed(scalings) && isNamed(weightings);
    }

    /** Whether the user named one k. */
    boolean fixesK() {
        return ks.size() == 1 && range(ks.getFirst().strip()).count() == 1;
    }

    boolean hasRecall() {
        return method.recall() != null;
    }

    Metric metric() {
        return metric.get();
    }

    int threads() {
        return work.threads();
    }

    private Treatment[] treatments() {
        List<Treatment> parsed = treatments.stream()
                .map(text -> parse("--treat", text, Treatment::parse))
                .toList();
        boolean selects = parsed.stream().allMatch(Treatment::selects);
        UsageException.require(
                parsed.isEmpty()
                        || !(metric().equals(Metric.HAVERSINE)
                                || metric().isGower()
                                || (metric().equals(Metric.HAMMING) && !selects)),
                "--treat " + String.join(",", treatments) + " does not work with --metric " + metric());
        return parsed.toArray(Treatment[]::new);
    }

    private static boolean isNamed(List<String> values) {
        return !values.isEmpty() && values.stream().noneMatch("auto"::equalsIgnoreCase);
    }

    private static <T> List<T> choices(String option, List<String> values, Function<String, T> parser) {
        return isNamed(values)
                ? values.stream().map(text -> parse(option, text, parser)).toList()
                : List.of();
    }

    private static IntStream range(String text) {
        String[] ends = text.split("(?<=\\d)(-|\\.\\.)", 2);
        int first = new Converters.Positive().convert(ends[0]);
        int last = new Converters.Positive().convert(ends[ends.length - 1]);
        if (last < first || last - first >= LONGEST_RANGE) {
            throw new IllegalArgumentException(
                    "a range goes up, over at most " + LONGEST_RANGE + " values, unlike " + text);
        }
        return IntStream.rangeClosed(first, last);
    }

    private static double adjustment(String text) {
        return new Choice(1, Scaling.LEARNED, Weighting.UNIFORM, Double.parseDouble(text), 1).adjustment();
    }

    static <T> T parse(String option, String text, Function<String, T> parser) {
        try {
            return Converters.parse(text.strip(), parser);
        } catch (TypeConversionException e) {
            throw new UsageException(option + ": " + e.getMessage());
        }
    }
}
