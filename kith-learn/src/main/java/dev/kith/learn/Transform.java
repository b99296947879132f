package dev.kith.learn;

import dev.kith.learn.internal.prepare.AffineProjection;
import dev.kith.learn.internal.prepare.ColumnSelection;
import java.util.List;
import java.util.stream.IntStream;

/** A fitted {@link Step}: an immutable map from rows to rows, which many threads call at once. */
public interface Transform {
    /** The number of columns that come out. */
    int dimensions();

    /** Writes all {@link #dimensions} columns of one row's image. It must not change {@code row}. */
    void apply(double[] row, double[] image);

    /** The names of the columns that come out, given those that go in. */
    default List<String> names(List<String> inputs) {
        return IntStream.rangeClosed(1, dimensions())
                .mapToObj(column -> "component " + column)
                .toList();
    }

    /** Keeps the listed columns, in that order. A model can save this transform. */
    static Transform selection(int... columns) {
        return new ColumnSelection(columns.clone());
    }

    /** Makes column i the dot product of {@code axes[i]} with (row - centre). A model can save this transform. */
    static Transform projection(double[] centre, double[][] axes) {
        return AffineProjection.of(centre, axes);
    }
}
