package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.io.Layout;
import dev.kith.io.Table;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The points to search around.
 *
 * @param names what the results call each, by its row or, if it has one, its own id
 * @param ownIds the ids of the points if they are the index's own rows, which are not their own neighbours
 * @param source the file that they came from, if any
 */
record Queries(
        Vectors points,
        RowCells names,
        long @Nullable [] ownIds,
        @Nullable SearchTable source) {
    /** Calibration gains nothing from more queries, and the index keeps a copy of them. */
    private static final int MAX_SAMPLE = 5000;

    /** The rows of a file. */
    static Queries of(SearchTable table) {
        return new Queries(table.points(), table.ids(), null, table);
    }

    /** Points that were typed. */
    static Queries of(Vectors typed) {
        return new Queries(typed, RowCells.IDS, null, null);
    }

    /** The queries in a file: its rows or, in an ann-benchmarks file, those that are set aside for testing. */
    static Queries in(Table table, Layout layout, Metric metric) {
        return of(new SearchTable(table.queries().orElse(table).matching(layout), metric));
    }

    /** The rows of the index itself, which are given in the order of their ids. */
    static Queries ownRows(Vectors rows, Index index, RowCells ids) {
        return new Queries(rows, ids, index.ids(), null);
    }

    /** Has an index measure its recall on these queries, or on an even sample of many. */
    void calibrate(Index.Builder builder, Metric metric) {
        if (!metric.isGower() && !points.isSparse()) {
            requireFinite();
        }
        int count = Math.min(points.size(), MAX_SAMPLE);
        if (count > 0) {
            builder.sampleQueries(points.select(IntStream.range(0, count)
                    .map(i -> (int) ((long) i * points.size() / count))
                    .toArray()));
        }
    }

    /** The same queries at other coordinates. */
    Queries at(Vectors moved) {
        return new Queries(moved, names, ownIds, source);
    }

    /** Refuses the first number that is missing or infinite. */
    void requireFinite() {
        double[] point = new double[points.dimensions()];
        for (int row = 0; row < points.size(); row++) {
            points.row(row, point);
            for (int column = 0; column < point.length; column++) {
                if (!Double.isFinite(point[column])) {
                    throw refuse(row, column, point[column] + " is not a finite number");
                }
            }
        }
    }

    /** The exception for one number of one point, with its place as the user knows it. */
    RuntimeException refuse(int row, int column, String problem) {
        return source == null
                ? new IllegalArgumentException("--point, number " + (column + 1) + ": " + problem)
                : source.refuse(new BadValueException("query " + row, row, column, problem));
    }
}
