package dev.kith.learn.table;

import dev.kith.io.Column;
import dev.kith.learn.Dataset;
import dev.kith.learn.Values;
import dev.kith.learn.Weighting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Reads the columns that hold numeric targets, weights and times, and refuses a bad cell at its place in the file. */
final class NumericRoles {
    private NumericRoles() {}

    static Values values(List<Column> columns) {
        List<double[]> values = new ArrayList<>();
        for (Column column : columns) {
            double[] numbers = column.numbers();
            require(column, row -> !Double.isInfinite(numbers[row]), row -> numbers[row] + " is not a finite number");
            values.add(numbers);
        }
        return Values.of(columns.stream().map(Column::name).toList(), values);
    }

    static Dataset weighted(Column column, Dataset data) {
        double[] weights = ofUsedRows(column, data);
        require(column, row -> Weighting.isWeight(weights[row]), _ -> "a weight must be a number of at least 0");
        return data.weights(weights);
    }

    static double[] times(Column column, Dataset data) {
        double[] times = ofUsedRows(column, data);
        require(column, row -> Double.isFinite(times[row]), _ -> "the time is missing");
        return times;
    }

    static void require(Column column, IntPredicate isValid, IntFunction<String> problem) {
        for (int row = 0; row < column.size(); row++) {
            if (!isValid.test(row)) {
                throw column.refuse(row, problem.apply(row));
            }
        }
    }

    /** A row without a target needs no value. */
    private static double[] ofUsedRows(Column column, Dataset data) {
        double[] numbers = column.numbers();
        Arrays.setAll(numbers, row -> data.targets().isMissing(row) ? 0 : numbers[row]);
        return numbers;
    }
}
