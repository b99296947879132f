package dev.kith.cli.search;

import dev.kith.Metric;
import dev.kith.MixedTable;
import dev.kith.Spelled;
import dev.kith.Vectors;
import dev.kith.io.Column;
import dev.kith.io.Features;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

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
        MixedTable table = new MixedTable();
        int size = features.table().size();
        for (int number = 0, category = 0;
                number + category
                        < numbers.dimensions() + features.categorical().size(); ) {
            if (metric.isCategorical(number + category)) {
                Column column = features.categorical().get(category++);
                String[] cells = new String[size];
                Arrays.setAll(cells, row -> column.isMissing(row) ? null : category(column.text(row)));
                table.categories(cells);
            } else {
                table.numbers(column(features, number++));
            }
        }
        return table.vectors();
    }

    /** One spelling for {@code True} and {@code true}. */
    static String category(String text) {
        return Spelled.ofBoolean(text).value() instanceof Boolean truth ? truth.toString() : text;
    }

    private static double[] column(Features features, int dimension) {
        Vectors numbers = features.vectors();
        double[] cells = new double[numbers.size()];
        for (int row = 0; row < cells.length; row++) {
            cells[row] = numbers.get(row, dimension);
            if (Double.isInfinite(cells[row])) {
                throw features.refuse(row, dimension, cells[row] + " is not a finite number");
            }
        }
        return cells;
    }
}
