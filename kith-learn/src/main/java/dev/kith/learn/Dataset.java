package dev.kith.learn;

import dev.kith.Vectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows to learn from: their features and targets, and perhaps weights, groups or times. A row's id is its number from 0.
 *
 * {@snippet :
 * Dataset visits = Dataset.of(measurements, Labels.of(outcomes)).groups(patientOfVisit);
 * }
 */
public final class Dataset {
    private final Inputs inputs;
    private final Targets targets;
    private final double @Nullable [] weights;
    private final int @Nullable [] groups;
    private final double @Nullable [] times;

    private Dataset(
            Inputs inputs,
            Targets targets,
            double @Nullable [] weights,
            int @Nullable [] groups,
            double @Nullable [] times) {
        this.inputs = inputs;
        this.targets = targets;
        this.weights = weights;
        this.groups = groups;
        this.times = times;
    }

    /** Rows of numbers, with a target for each. */
    public static Dataset of(Vectors rows, Targets targets) {
        return of(Inputs.of(rows), targets);
    }

    /** Rows of numbers and text, with a target for each. */
    public static Dataset of(Inputs inputs, Targets targets) {
        checkSize(inputs, targets.size(), "targets");
        return new Dataset(inputs, targets, null, null, null);
    }

    /** These rows, each with a weight in votes, means and scores. A row of weight 0 is left out. */
    public Dataset weights(double[] weights) {
        checkSize(inputs, weights.length, "weights");
        for (int row = 0; row < weights.length; row++) {
            if (!Weighting.isWeight(weights[row])) {
                throw new IllegalArgumentException(
                        "row " + row + " has the weight " + weights[row] + ", not a finite one of at least 0");
            }
        }
        return new Dataset(inputs, targets, weights.clone(), groups, times);
    }

    /** These rows, each in a group, such as a patient, that validation keeps within one fold. */
    public Dataset groups(int[] groups) {
        checkSize(inputs, groups.length, "groups");
        return new Dataset(inputs, targets, weights, groups.clone(), null);
    }

    /**
     * These rows, each with a time in any unit, so that validation predicts only later rows from earlier ones. Times
     * replace groups, as groups replace times.
     *
     * @throws IllegalArgumentException if a time is not finite
     */
    public Dataset times(double[] times) {
        checkSize(inputs, times.length, "times");
        for (int row = 0; row < times.length; row++) {
            if (!Double.isFinite(times[row])) {
                throw new IllegalArgumentException("row " + row + " has the time " + times[row] + ", not a finite one");
            }
        }
        return new Dataset(inputs, targets, weights, null, times.clone());
    }

    /** The features. */
    public Inputs inputs() {
        return inputs;
    }

    /** The targets. */
    public Targets targets() {
        return targets;
    }

    /** The number of rows, with those that are left out. */
    public int size() {
        return inputs.size();
    }

    /** The rows that take part in learning, which are those with a target and some weight. */
    public int[] usableRows() {
        return IntStream.range(0, size())
                .filter(row -> !targets.isMissing(row) && weight(row) > 0)
                .toArray();
    }

    /** A copy of the listed rows, in that order, with their weights, groups and times. */
    public Dataset select(int... rows) {
        return new Dataset(
                inputs.select(rows),
                targets.select(rows),
                isWeighted() ? IntStream.of(rows).mapToDouble(this::weight).toArray() : null,
                isGrouped() ? IntStream.of(rows).map(this::group).toArray() : null,
                isTimed() ? IntStream.of(rows).mapToDouble(this::time).toArray() : null);
    }

    /** These rows with other targets. */
    public Dataset withTargets(Targets others) {
        checkSize(inputs, others.size(), "targets");
        return new Dataset(inputs, others, weights, groups, times);
    }

    /** A row's weight, which is 1 if none were given. */
    public double weight(int row) {
        return weights == null ? 1 : weights[row];
    }

    /** Whether weights were given. */
    public boolean isWeighted() {
        return weights != null;
    }

    /** Whether groups were given. */
    public boolean isGrouped() {
        return groups != null;
    }

    /** A row's group. Without groups, each row is one. */
    public int group(int row) {
        return groups == null ? row : groups[row];
    }

    /** Whether times were given. */
    public boolean isTimed() {
        return times != null;
    }

    /** A row's time, which is 0 if none were given. */
    public double time(int row) {
        return times == null ? 0 : times[row];
    }

    private static void checkSize(Inputs inputs, int size, String noun) {
        if (size != inputs.size()) {
            throw new IllegalArgumentException("there are " + size + " " + noun + " for " + inputs.size() + " rows");
        }
    }
}
