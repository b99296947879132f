package dev.kith.cli.search;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.Vectors;
import dev.kith.cli.catalog.Catalog;
import dev.kith.cli.catalog.RowCells;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.io.Features;
import dev.kith.io.Layout;
import dev.kith.io.Table;
import java.util.List;
import java.util.regex.Pattern;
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
        @Nullable Features source) {
    /** The rows of a file. */
    static Queries of(Features features) {
        return new Queries(features.vectors(), Catalog.of(features).ids(), null, features);
    }

    /** The queries in a file: its rows or, in an ann-benchmarks file, those that are set aside for testing. */
    static Queries in(Table table, Layout layout) {
        return of(table.queries().orElse(table).matching(layout));
    }

    /** The rows of the index itself, which are given in the order of their ids. */
    static Queries ownRows(Vectors rows, Index index, Catalog catalog) {
        return new Queries(rows, catalog.ids(), index.ids(), null);
    }

    /** Points as typed after {@code --point}. */
    static Queries parse(List<String> typed, Layout layout) {
        double[][] points = new double[typed.size()][];
        for (int row = 0; row < points.length; row++) {
            points[row] = parse(typed.get(row));
            if (points[row].length != layout.dimensions() && layout.dimensions() != 0) {
                throw new IllegalArgumentException("--point has " + Numbers.count(points[row].length, "number")
                        + ", but the data has " + Numbers.count(layout.dimensions(), "feature") + ": " + layout);
            }
        }
        return new Queries(Vectors.of(points), RowCells.IDS, null, null);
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

    /** Takes numbers between commas, semicolons or spaces, and brackets around them, as Python and JSON print them. */
    private static double[] parse(String text) {
        String[] numbers =
                text.replaceAll("^\\s*[\\[(]|[\\])]\\s*$", "").strip().split("\\s*[,;]\\s*|\\s+", -1);
        Pattern decimal = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
        UsageException.require(
                !(text.contains(";") && text.contains(",")), "--point takes decimal points, as in 48.86,2.35");
        double[] point = new double[numbers.length];
        for (int i = 0; i < point.length; i++) {
            if (!decimal.matcher(numbers[i]).matches()) {
                throw new UsageException("--point takes numbers, as in 3,4,5, but '" + numbers[i] + "' is not one");
            }
            point[i] = Double.parseDouble(numbers[i]);
        }
        return point;
    }
}
