package dev.kith.learn.internal.numeric;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import java.util.Arrays;

/** Finds the rows that are equal, by hashing. NaN equals NaN, and -0 equals 0. */
public final class DuplicateRows {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Compares two rows whose hashes are equal. */
    public interface Equality {
        boolean test(int one, int other);
    }

    private DuplicateRows() {}

    /** For each row, the first row that equals it, which is mostly itself. */
    public static int[] firstCopies(Vectors rows, Workers workers) {
        return firstCopies(hashes(rows, workers), (one, other) -> areEqual(rows, one, other));
    }

    /** The same for any rows that have hashes. */
    public static int[] firstCopies(long[] hashes, Equality equality) {
        int[] firstCopy = new int[hashes.length];
        // Open addressing. A slot holds a row plus one.
        int[] slots = new int[(int) Math.min(Integer.MAX_VALUE - 8, hashes.length * 3L / 2 + 1)];
        for (int row = 0; row < hashes.length; row++) {
            int slot = (int) (((hashes[row] >>> Integer.SIZE) * slots.length) >>> Integer.SIZE);
            while (slots[slot] != 0
                    && !(hashes[slots[slot] - 1] == hashes[row] && equality.test(slots[slot] - 1, row))) {
                slot = slot + 1 == slots.length ? 0 : slot + 1;
            }
            if (slots[slot] == 0) {
                slots[slot] = row + 1;
            }
            firstCopy[row] = slots[slot] - 1;
        }
        return firstCopy;
    }

    /** A hash of each row that depends on its values alone, not on their precision. */
    public static long[] hashes(Vectors rows, Workers workers) {
        long[] salts = new long[rows.dimensions()];
        Arrays.setAll(salts, column -> mix(column, 1) | 1);
        long[] hashes = new long[rows.size()];
        RowBatches.forEach(rows.size(), rows.dimensions(), workers, () -> {
            double[] point = new double[rows.dimensions()];
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    hashes[row] = rows.isSparse()
                            ? hash(rows.nonZeroColumns(row), rows.nonZeroValues(row), salts)
                            : hash(rows.row(row, point), salts);
                }
            };
        });
        return hashes;
    }

    public static boolean areEqual(Vectors rows, int one, int other) {
        if (rows.isSparse()) {
            return Arrays.equals(rows.nonZeroColumns(one), rows.nonZeroColumns(other))
                    && Arrays.equals(rows.nonZeroValues(one), rows.nonZeroValues(other));
        }
        for (int column = 0; column < rows.dimensions(); column++) {
            if (Double.compare(rows.get(one, column) + 0.0, rows.get(other, column) + 0.0) != 0) {
                return false;
            }
        }
        return true;
    }

    /** Combines a hash with a value, so that each bit of either changes about half of the result's. */
    public static long mix(long hash, long value) {
        long bits = (hash ^ (hash >>> 29)) * GOLDEN_RATIO + value;
        bits = (bits ^ (bits >>> 32)) * GOLDEN_RATIO;
        return (bits ^ (bits >>> 29)) * GOLDEN_RATIO;
    }

    private static long hash(double[] point, long[] salts) {
        long sum = 0;
        for (int column = 0; column < point.length; column++) {
            sum += bits(point[column]) * salts[column];
        }
        return mix(sum, 0);
    }

    private static long hash(int[] columns, double[] values, long[] salts) {
        long sum = 0;
        for (int i = 0; i < columns.length; i++) {
            sum += bits(values[i]) * salts[columns[i]];
        }
        return mix(sum, 0);
    }

    /** Adding zero turns -0 into 0. Round numbers differ only in their high bits, which the shift spreads. */
    private static long bits(double value) {
        long bits = Double.doubleToRawLongBits(value + 0.0);
        return bits ^ (bits >>> Integer.SIZE);
    }
}
