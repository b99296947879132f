package dev.kith.learn.diagnose;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/**
 * What only a pass over all rows can tell: a sample misses most pairs of copies, and every rare value.
 *
 * @param low each column's least value
 * @param high each column's greatest value
 * @param firstCopy for each row, the first row that equals it, which is mostly itself
 * @param zeroRow the first row of zeros, or -1
 */
record TableScan(double[] low, double[] high, int[] firstCopy, int zeroRow) {
    private static final int NUMBERS_PER_CHUNK = 1 << 18;
    private static final long ROW_BITS = Integer.MAX_VALUE;

    static TableScan of(Vectors rows, Workers workers) {
        long[] keys = new long[rows.size()];
        long[] salts = new SplittableRandom(0)
                .longs(rows.dimensions())
                .map(salt -> salt | 1)
                .toArray();
        Queue<Reader> readers = new ConcurrentLinkedQueue<>();
        workers.run("counting copies", rows.size(), Math.ceilDiv(NUMBERS_PER_CHUNK, rows.dimensions()), () -> {
            Reader reader = new Reader(rows, salts, keys);
            readers.add(reader);
            return reader;
        });
        Reader all = new Reader(rows, salts, keys);
        for (Reader reader : readers) {
            Arrays.setAll(all.low, column -> Math.min(all.low[column], reader.low[column]));
            Arrays.setAll(all.high, column -> Math.max(all.high[column], reader.high[column]));
        }
        Arrays.sort(keys);
        return new TableScan(all.low, all.high, firstCopies(rows, keys), zeroRow(rows, keys));
    }

    double range(int column) {
        return high[column] - low[column];
    }

    /** The columns that hold more than one value. */
    int[] varyingColumns() {
        return IntStream.range(0, low.length)
                .filter(column -> range(column) > 0)
                .toArray();
    }

    /** The rows that equal no earlier one, with or without the row of zeros. */
    int[] distinctRows(boolean withZeros) {
        return IntStream.range(0, firstCopy.length)
                .filter(row -> firstCopy[row] == row && (withZeros || row != zeroRow))
                .toArray();
    }

    /** Sorted keys bring rows with one hash together, in their order. Only those are compared. */
    private static int[] firstCopies(Vectors rows, long[] keys) {
        int[] firstCopy = new int[keys.length];
        List<Integer> firsts = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            int row = (int) (keys[i] & ROW_BITS);
            if (i > 0 && (keys[i] & ~ROW_BITS) != (keys[i - 1] & ~ROW_BITS)) {
                firsts.clear();
            }
            firstCopy[row] = row;
            for (int first : firsts) {
                if (equal(rows, first, row)) {
                    firstCopy[row] = first;
                }
            }
            if (firstCopy[row] == row) {
                firsts.add(row);
            }
        }
        return firstCopy;
    }

    /** A row of zeros has the hash 0, so its key is its number. */
    private static int zeroRow(Vectors rows, long[] keys) {
        int found = Arrays.binarySearch(keys, 0);
        for (int i = found < 0 ? -found - 1 : found; i < keys.length && keys[i] <= ROW_BITS; i++) {
            if (Arrays.stream(rows.row((int) keys[i])).allMatch(value -> value == 0)) {
                return (int) keys[i];
            }
        }
        return -1;
    }

    private static boolean equal(Vectors rows, int one, int other) {
        for (int column = 0; column < rows.dimensions(); column++) {
            if (rows.get(one, column) != rows.get(other, column)) {
                return false;
            }
        }
        return true;
    }

    /** Gives each row a key, with a hash in its high bits and its number in the low ones, and tracks the ranges. */
    private static final class Reader implements Workers.Worker {
        private static final long MIXER = 0x9E3779B97F4A7C15L;

        final double[] low;
        final double[] high;
        private final Vectors rows;
        private final long[] salts;
        private final long[] keys;
        private final double[] point;

        Reader(Vectors rows, long[] salts, long[] keys) {
            this.rows = rows;
            this.salts = salts;
            this.keys = keys;
            point = new double[rows.dimensions()];
            low = new double[point.length];
            high = new double[point.length];
            Arrays.fill(low, Double.POSITIVE_INFINITY);
            Arrays.fill(high, Double.NEGATIVE_INFINITY);
        }

        @Override
        public void run(int from, int to) {
            for (int row = from; row < to; row++) {
                rows.row(row, point);
                widen(point, low, high);
                keys[row] = (hash(point, salts) & ~ROW_BITS) | row;
            }
        }

        private static void widen(double[] point, double[] low, double[] high) {
            for (int column = 0; column < point.length; column++) {
                double value = point[column];
                if (value < low[column]) {
                    low[column] = value;
                }
                if (value > high[column]) {
                    high[column] = value;
                }
            }
        }

        private static long hash(double[] point, long[] salts) {
            long sum = 0;
            for (int column = 0; column < point.length; column++) {
                // Adding zero turns -0 into 0. Round numbers differ only in their high bits, which the shift spreads.
                long bits = Double.doubleToRawLongBits(point[column] + 0.0);
                sum += (bits ^ (bits >>> Integer.SIZE)) * salts[column];
            }
            return (sum ^ (sum >>> Integer.SIZE)) * MIXER;
        }
    }
}
