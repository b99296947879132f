package dev.kith.learn.internal.vote;

import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The training rows behind each point of an index. Equal rows share one point, so that a search costs the same however
 * many copies there are.
 *
 * @param rows the rows of the dataset, point by point
 * @param starts where each point's rows start, and then their number
 * @param weights the own weight of each of {@code rows}; null if all are 1
 */
public record PointRows(int[] rows, int[] starts, double @Nullable [] weights) {
    /** Gives each row a point of its own. */
    public static PointRows separate(int[] rows, double @Nullable [] weights) {
        return new PointRows(rows, IntStream.rangeClosed(0, rows.length).toArray(), weights);
    }

    /** Gives one point to each set of rows with the same first copy, in the order of those. */
    public static PointRows grouped(int[] rows, double @Nullable [] weights, int[] firstCopy) {
        int[] pointOf = new int[rows.length];
        int[] starts = new int[rows.length + 1];
        int points = 0;
        for (int i = 0; i < rows.length; i++) {
            pointOf[i] = firstCopy[i] == i ? points++ : pointOf[firstCopy[i]];
            starts[pointOf[i] + 1]++;
        }
        for (int point = 0; point < points; point++) {
            starts[point + 1] += starts[point];
        }
        int[] next = Arrays.copyOf(starts, points);
        int[] order = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            order[next[pointOf[i]]++] = i;
        }
        return at(order, Arrays.copyOf(starts, points + 1), rows, weights);
    }

    private static PointRows at(int[] places, int[] starts, int[] rows, double @Nullable [] weights) {
        return new PointRows(
                RandomDraws.pick(rows, places),
                starts,
                weights == null
                        ? null
                        : IntStream.of(places).mapToDouble(i -> weights[i]).toArray());
    }

    /** The same points in another order. */
    public PointRows reordered(int[] order) {
        int[] moved = new int[starts.length];
        int[] places = new int[rows.length];
        for (int i = 0; i < order.length; i++) {
            moved[i + 1] = moved[i] + count(order[i]);
            for (int place = moved[i]; place < moved[i + 1]; place++) {
                places[place] = starts[order[i]] + place - moved[i];
            }
        }
        return at(places, moved, rows, weights);
    }

    public int points() {
        return starts.length - 1;
    }

    public int count(int point) {
        // Where no rows are equal, this spares a cache miss.
        return points() == rows.length ? 1 : starts[point + 1] - starts[point];
    }

    /** The row that stands for a point. */
    public int firstRow(int point) {
        return rows[starts[point]];
    }

    /** The weight of the row at a place in {@link #rows}. */
    public double weight(int place) {
        return weights == null ? 1 : weights[place];
    }

    /** The point that holds the row at a place in {@link #rows}. */
    public int pointAt(int place) {
        int found = Arrays.binarySearch(starts, place);
        return found >= 0 ? found : -found - 2;
    }
}
