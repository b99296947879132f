package dev.kith.learn.internal.prepare;

import dev.kith.learn.Transform;
import java.util.Arrays;
import java.util.List;

/** Keeps some of the columns. */
public record ColumnSelection(int[] columns) implements Transform {
    public ColumnSelection {
        if (columns.length == 0) {
            throw new IllegalArgumentException("a selection needs at least one column");
        }
    }

    @Override
    public int dimensions() {
        return columns.length;
    }

    @Override
    public void apply(double[] row, double[] image) {
        for (int i = 0; i < columns.length; i++) {
            image[i] = row[columns[i]];
        }
    }

    @Override
    public List<String> names(List<String> inputs) {
        return Arrays.stream(columns).mapToObj(inputs::get).toList();
    }
}
