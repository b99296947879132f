package dev.kith.learn.internal.train;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses data that cannot be learned from, before any fold would report the fault at a row number of its own. */
public final class DatasetChecks {
    private DatasetChecks() {}

    /** The usable rows of training data. */
    public static int[] training(Dataset data, LearnerSettings settings) {
        if (settings.balanced && data.targets() instanceof Values) {
            throw new IllegalArgumentException("only classes can be balanced, and these targets are numbers");
        }
        var _ = settings.threshold(data.targets());
        return usable(data, settings, "learn from");
    }

    /** Test data whose classes are numbered like the training data's. */
    public static Dataset test(Dataset data, Dataset test, LearnerSettings settings) {
        int[] rows = usable(test, settings, "test on");
        Targets aligned = aligned(test.targets(), data.targets());
        if (aligned instanceof Labels<?> labels
                && data.targets() instanceof Labels<?> known
                && IntStream.of(rows)
                        .allMatch(row -> labels.code(row) >= known.classes().size())) {
            throw new IllegalArgumentException("no test label is a class of the training data: the test data has '"
                    + labels.classes().get(labels.code(rows[0])) + "', and the training data '"
                    + known.classes().getFirst() + "'");
        }
        return test.withTargets(aligned);
    }

    /** Targets of the same kind as {@code training}, with classes numbered alike. */
    public static Targets aligned(Targets test, Targets training) {
        if (training instanceof Labels<?> known && test instanceof Labels<?> labels) {
            return renumbered(labels, known);
        }
        if (training instanceof Values known && test instanceof Values values && known.width() == values.width()) {
            return test;
        }
        throw new IllegalArgumentException("the test data has other targets than the training data");
    }

    /** The same labels, numbered by a list of classes that begins with those of {@code known}. */
    private static Labels<Object> renumbered(Labels<?> labels, Labels<?> known) {
        Map<Object, Integer> codeOf = new LinkedHashMap<>();
        Stream.concat(known.classes().stream(), labels.classes().stream())
                .forEach(label -> codeOf.putIfAbsent(label, codeOf.size()));
        int[] recoded = labels.classes().stream()
                .mapToInt(label -> codeOf.getOrDefault(label, -1))
                .toArray();
        return Labels.of(
                List.copyOf(codeOf.keySet()),
                IntStream.of(labels.codes())
                        .map(code -> code < 0 ? code : recoded[code])
                        .toArray());
    }

    private static int[] usable(Dataset data, LearnerSettings settings, String purpose) {
        int[] rows = data.usableRows();
        if (rows.length == 0) {
            throw new IllegalArgumentException("there is no row with a target to " + purpose);
        }
        var _ = data.inputs().isComplete(settings.threads);
        coordinates(data.inputs(), rows, settings.metric);
        return rows;
    }

    /** Refuses a latitude beyond 90 at its row among all the inputs, which an index of some of them cannot name. */
    public static void coordinates(Inputs inputs, int[] rows, Metric metric) {
        Vectors numbers = inputs.numbers().orElse(null);
        if (metric.equals(Metric.HAVERSINE) && numbers != null && numbers.dimensions() == 2) {
            for (int row : rows) {
                if (Math.abs(numbers.get(row, 0)) > 90) {
                    throw new BadValueException(
                            "row " + row, row, 0, "the latitude " + numbers.get(row, 0) + " is beyond 90 degrees");
                }
            }
        }
    }
}
