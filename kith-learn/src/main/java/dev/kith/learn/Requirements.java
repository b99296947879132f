package dev.kith.learn;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.Vectors;

/** Refuses data that cannot be learned from, before any fold would report the fault at a row number of its own. */
final class Requirements {
    private Requirements() {}

    /** The usable rows of training data. */
    static int[] training(Dataset data, Settings settings) {
        if (settings.balanced && data.targets() instanceof Values) {
            throw new IllegalArgumentException("only classes can be balanced, and these targets are numbers");
        }
        return usable(data, settings, "learn from");
    }

    /** Test data whose classes are numbered like the training data's. */
    static Dataset test(Dataset data, Dataset test, Settings settings) {
        usable(test, settings, "test on");
        if (data.targets() instanceof Labels<?> known && test.targets() instanceof Labels<?> labels) {
            return test.withTargets(labels.after(known));
        }
        if (data.targets() instanceof Values known
                && test.targets() instanceof Values values
                && known.width() == values.width()) {
            return test;
        }
        throw new IllegalArgumentException("the test data has other targets than the training data");
    }

    static void folds(Dataset data, Partition partition, int fewest, String purpose) {
        if (partition.count() < fewest) {
            throw new IllegalArgumentException(purpose + " needs at least " + fewest
                    + (data.isGrouped() ? " groups" : " rows") + ", not " + partition.count());
        }
    }

    private static int[] usable(Dataset data, Settings settings, String purpose) {
        int[] rows = data.usableRows();
        if (rows.length == 0) {
            throw new IllegalArgumentException("there is no row with a target to " + purpose);
        }
        var _ = data.inputs().isComplete(settings.workers());
        coordinates(data.inputs(), rows, settings.metric);
        return rows;
    }

    /** Refuses a latitude beyond 90 at its row among all the inputs, which an index of some of them cannot name. */
    static void coordinates(Inputs inputs, int[] rows, Metric metric) {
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
