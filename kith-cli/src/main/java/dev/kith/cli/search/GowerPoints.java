package dev.kith.cli.search;

import dev.kith.Metric;
import dev.kith.MixedTable;
import dev.kith.Precision;
import dev.kith.Spelled;
import dev.kith.Vectors;
import dev.kith.io.Column;
import dev.kith.io.Features;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Points for Gower's distance: numbers and the codes of categories, in the order of the file's columns. */
final class GowerPoints {
    private GowerPoints() {}

    /** For each coordinate, whether it is a category. */
    static boolean[] categorical(Features features) {
        List<Boolean> flags = new ArrayList<>();
        Deque<Column> categories = new ArrayDeque<>(features.categorical());
        for (Column column : features.numeric()) {
            while (!categories.isEmpty() && categories.getFirst().position() < column.position()) {
                categories.removeFirst();
                flags.add(true);
            }
            flags.addAll(Collections.nCopies(column.width(), false));
        }
        flags.addAll(Collections.nCopies(categories.size(), true));
        boolean[] array = new boolean[flags.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = flags.get(i);
        }
        return array;
    }

    /** The name of each coordinate. */
    static List<String> names(Features features, Metric metric) {
        Deque<String> numbers = new ArrayDeque<>(features.names());
        Deque<Column> categories = new ArrayDeque<>(features.categorical());
        List<String> names = new ArrayList<>();
        while (!numbers.isEmpty() || !categories.isEmpty()) {
            names.add(
                    metric.isCategorical(names.size())
                            ? categories.removeFirst().name()
                            : numbers.removeFirst());
        }
        return names;
    }

    /** The rows of a table, with each feature where the metric has one of its kind. */
    static Vectors of(Features features, Metric metric) {
        Vectors numbers = features.vectors();
        if (features.categorical().isEmpty()) {
            return numbers;
        }
        List<Column> categories = features.categorical();
        Map<String, Double> codes = new HashMap<>();
        return Vectors.generate(
                features.table().size(), numbers.dimensions() + categories.size(), Precision.DOUBLE, (row, point) -> {
                    for (int at = 0, number = 0; at < point.length; at++) {
                        if (metric.isCategorical(at)) {
                            Column column = categories.get(at - number);
                            point[at] = column.isMissing(row)
                                    ? Double.NaN
                                    : codes.computeIfAbsent(column.text(row), text -> MixedTable.code(category(text)));
                        } else {
                            point[at] = finite(features, numbers, row, number++);
                        }
                    }
                });
    }

    /** One spelling for {@code True} and {@code true}. */
    static String category(String text) {
        return Spelled.ofBoolean(text).value() instanceof Boolean truth ? truth.toString() : text;
    }

    private static double finite(Features features, Vectors numbers, int row, int dimension) {
        double value = numbers.get(row, dimension);
        if (Double.isInfinite(value)) {
            throw features.refuse(row, dimension, value + " is not a finite number");
        }
        return value;
    }
}
