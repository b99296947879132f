package dev.kith.learn;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The numbers to be predicted for each row, in one or more named columns. NaN is a missing value. */
public final class Values implements Targets {
    private final List<String> names;
    private final double[][] columns;

    private Values(List<String> names, double[][] columns) {
        this.names = names;
        this.columns = columns;
    }

    /** One number for each row. */
    public static Values of(double[] values) {
        return of(List.of("target"), List.of(values));
    }

    /** Several targets, each a column with a name. A row that lacks any of them is left out. */
    public static Values of(List<String> names, List<double[]> columns) {
        if (columns.isEmpty() || names.size() != columns.size()) {
            throw new IllegalArgumentException(
                    "there are " + names.size() + " names for " + columns.size() + " columns of targets");
        }
        for (int target = 0; target < columns.size(); target++) {
            check(names.get(target), columns.get(target), columns.getFirst().length);
        }
        return new Values(
                List.copyOf(names), columns.stream().map(double[]::clone).toArray(double[][]::new));
    }

    /** The name of each target. */
    public List<String> names() {
        return names;
    }

    /** The number of targets of a row. */
    public int width() {
        return columns.length;
    }

    /** One target of one row. */
    public double get(int row, int target) {
        return columns[target][row];
    }

    @Override
    public int size() {
        return columns[0].length;
    }

    @Override
    public boolean isMissing(int row) {
        for (double[] column : columns) {
            if (Double.isNaN(column[row])) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Values select(int... rows) {
        double[][] selected = new double[width()][];
        Arrays.setAll(
                selected,
                target ->
                        IntStream.of(rows).mapToDouble(row -> get(row, target)).toArray());
        return new Values(names, selected);
    }

    /** A copy of one target of every row. */
    public double[] column(int target) {
        return columns[target].clone();
    }

    private static void check(String name, double[] column, int size) {
        if (column.length != size) {
            throw new IllegalArgumentException(name + " has " + column.length + " rows, not " + size);
        }
        for (int row = 0; row < size; row++) {
            if (Double.isInfinite(column[row])) {
                throw new IllegalArgumentException(
                        "row " + row + ", " + name + ": " + column[row] + " is not a finite number");
            }
        }
    }
}
