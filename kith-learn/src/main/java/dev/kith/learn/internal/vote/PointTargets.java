package dev.kith.learn.internal.vote;

import dev.kith.learn.Labels;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The targets of each point's rows, summed once so that a prediction need not visit the rows. */
public sealed interface PointTargets {
    /** Those of all the dataset's rows. */
    Targets targets();

    static PointTargets of(Targets targets, PointRows members) {
        return switch (targets) {
            case Labels<?> labels -> Classes.of(labels, members);
            case Values values -> Means.of(values, members);
        };
    }

    /**
     * For each point, the weight of each class that it holds.
     *
     * @param starts where each point's entries of {@code codes} and {@code weights} start, and then their number; null if each has one
     * @param weights null if all are 1
     * @param prior each class's share of all the weight
     */
    record Classes(Labels<?> targets, int @Nullable [] starts, int[] codes, double @Nullable [] weights, double[] prior)
            implements PointTargets {
        int start(int point) {
            return starts == null ? point : starts[point];
        }

        double weight(int entry) {
            return weights == null ? 1 : weights[entry];
        }

        static Classes of(Labels<?> labels, PointRows members) {
            int[] starts = new int[members.points() + 1];
            int[] codes = new int[members.rows().length];
            double[] weights = new double[codes.length];
            double[] prior = new double[labels.classes().size()];
            int[] lastEntry = new int[prior.length];
            Arrays.fill(lastEntry, -1);
            int entries = 0;
            for (int point = 0; point < members.points(); point++) {
                for (int place = members.starts()[point]; place < members.starts()[point + 1]; place++) {
                    int code = labels.code(members.rows()[place]);
                    if (lastEntry[code] < starts[point]) {
                        codes[entries] = code;
                        lastEntry[code] = entries++;
                    }
                    weights[lastEntry[code]] += members.weight(place);
                    prior[code] += members.weight(place);
                }
                starts[point + 1] = entries;
            }
            double total = Arrays.stream(prior).sum();
            Arrays.setAll(prior, code -> prior[code] / total);
            boolean isUnweighted = members.weights() == null && entries == codes.length;
            return new Classes(
                    labels,
                    entries == members.points() ? null : starts,
                    Arrays.copyOf(codes, entries),
                    isUnweighted ? null : Arrays.copyOf(weights, entries),
                    prior);
        }
    }

    /** For each point, its weight; and for each of its targets, one after another, their mean and variance. */
    record Means(Values targets, double[] weights, double[] means, double[] variances) implements PointTargets {
        static Means of(Values values, PointRows members) {
            int width = values.width();
            double[] weights = new double[members.points()];
            double[] means = new double[Math.multiplyExact(weights.length, width)];
            double[] variances = new double[means.length];
            RunningMean mean = new RunningMean();
            for (int at = 0; at < means.length; at++) {
                int point = at / width;
                mean.clear();
                for (int place = members.starts()[point]; place < members.starts()[point + 1]; place++) {
                    mean.add(values.get(members.rows()[place], at % width), members.weight(place));
                }
                means[at] = mean.value();
                weights[point] = mean.weight();
                for (int place = members.starts()[point]; place < members.starts()[point + 1]; place++) {
                    double gap = values.get(members.rows()[place], at % width) - means[at];
                    variances[at] += members.weight(place) * gap * gap / weights[point];
                }
            }
            return new Means(values, weights, means, variances);
        }
    }
}
