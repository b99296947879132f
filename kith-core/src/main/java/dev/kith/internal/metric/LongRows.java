package dev.kith.internal.metric;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The few rows that are far longer than the rest. Dot product scales all places by the longest row, so these would
 * crowd the others into a spot where no bound tells them apart. Many long rows do no harm: they hold the neighbours.
 *
 * @param rows their numbers, in ascending order
 * @param capped the distance whose places are scaled for the other rows
 */
public record LongRows(int[] rows, Distance.Dot capped) {
    /** At most one row in so many is set apart, so scoring them all costs little beside a scan. */
    private static final int ROWS_PER_LONG_ROW = 256;

    /** A row is long if it is this many times as long as the longest that cannot be set apart. */
    private static final double FACTOR = 4;

    private static final int NUMBERS_PER_CHUNK = 1 << 16;

    /** The long rows, or null if there are none or the distance needs none set apart. */
    public static @Nullable LongRows find(Rows rows, Distance distance, Workers workers) {
        if (!distance.equals(Distance.DOT) || rows.isSparse() || rows.size() < ROWS_PER_LONG_ROW) {
            return null;
        }
        double[] lengths = new double[rows.size()];
        workers.silent().run("measuring", rows.size(), Math.ceilDiv(NUMBERS_PER_CHUNK, rows.dimensions()), () -> {
            double[] point = new double[rows.dimensions()];
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    lengths[row] = Points.direction(rows.read(row, point), point);
                }
            };
        });
        double[] sorted = lengths.clone();
        Arrays.sort(sorted);
        double limit = FACTOR * sorted[sorted.length - 1 - sorted.length / ROWS_PER_LONG_ROW];
        int[] found = IntStream.range(0, lengths.length)
                .filter(row -> lengths[row] > limit)
                .toArray();
        return found.length == 0
                ? null
                : new LongRows(found, new Distance.Dot(sorted[sorted.length - 1 - found.length]));
    }
}
