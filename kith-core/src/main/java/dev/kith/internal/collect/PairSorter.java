package dev.kith.internal.collect;

import dev.kith.internal.kernel.SelectKernel;
import java.util.Arrays;

/**
 * Sorts parallel arrays by (distance, row). A few pairs are sorted as single numbers that hold a distance's leading
 * bits and its position, and many are dealt into buckets by distance. Neither branches on the data, and both leave only
 * the pairs that lie close together to be ordered.
 */
final class PairSorter {
    private static final SelectKernel SELECT = SelectKernel.INSTANCE;
    private static final int SHORT_RUN = 16;

    private final int[] tags = new int[SELECT.capacity()];
    private int[] buckets = new int[0];
    private int[] ends = new int[0];
    private double[] spareDistances = new double[0];
    private int[] spareRows = new int[0];

    static boolean precedes(double distance, int row, double otherDistance, int otherRow) {
        return distance < otherDistance || (distance == otherDistance && row < otherRow);
    }

    /** Writes the first {@code size} pairs, sorted, into the other two arrays from {@code start} on. */
    void sort(double[] distances, int[] rows, int size, double[] intoDistances, int[] intoRows, int start) {
        int sorted = 0;
        while (sorted < size && (sorted == 0 || distances[sorted - 1] < distances[sorted])) {
            intoDistances[start + sorted] = distances[sorted];
            intoRows[start + sorted] = rows[sorted];
            sorted++;
        }
        if (sorted == size) {
            return;
        }
        if (size <= tags.length) {
            SELECT.insert(tags, true, distances, (1L << size) - 1);
            for (int rank = 0; rank < size; rank++) {
                int position = tags[SELECT.slot(rank)] & SelectKernel.POSITION_MASK;
                insert(distances[position], rows[position], intoDistances, intoRows, start, start + rank);
            }
        } else {
            sortMany(distances, rows, size, intoDistances, intoRows, start);
        }
    }

    private void sortMany(double[] distances, int[] rows, int size, double[] intoDistances, int[] intoRows, int start) {
        if (buckets.length < size) {
            buckets = new int[rows.length];
            ends = new int[rows.length + 1];
            spareDistances = new double[rows.length];
            spareRows = new int[rows.length];
        }
        countBuckets(distances, size);
        for (int i = 0; i < size; i++) {
            int place = start + ends[buckets[i]]++;
            intoDistances[place] = distances[i];
            intoRows[place] = rows[i];
        }
        // Short buckets are left to one pass of insertion, which has nothing to do in a sorted one.
        for (int bucket = 0, from = 0; bucket < size; from = ends[bucket++]) {
            if (ends[bucket] - from > SHORT_RUN) {
                mergeSort(intoDistances, intoRows, start + from, start + ends[bucket]);
            }
        }
        insertionSort(intoDistances, intoRows, start, start + size);
    }

    /** Cuts the span of the distances into as many buckets as pairs, and writes where each starts into {@link #ends}. */
    private void countBuckets(double[] distances, int size) {
        double least = distances[0];
        double most = least;
        for (int i = 1; i < size; i++) {
            least = distances[i] < least ? distances[i] : least;
            most = distances[i] > most ? distances[i] : most;
        }
        double scale = size / (most - least);
        Arrays.fill(ends, 0, size + 1, 0);
        for (int i = 0; i < size; i++) {
            // An infinite span makes this 0 or NaN, and then all share the first bucket.
            buckets[i] = Math.min((int) ((distances[i] - least) * scale), size - 1);
            ends[buckets[i] + 1]++;
        }
        for (int bucket = 0; bucket < size; bucket++) {
            ends[bucket + 1] += ends[bucket];
        }
    }

    private static void insertionSort(double[] distances, int[] rows, int from, int to) {
        for (int next = from + 1; next < to; next++) {
            insert(distances[next], rows[next], distances, rows, from, next);
        }
    }

    private void mergeSort(double[] distances, int[] rows, int from, int to) {
        if (to - from <= SHORT_RUN) {
            insertionSort(distances, rows, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(distances, rows, from, middle);
        mergeSort(distances, rows, middle, to);
        System.arraycopy(distances, from, spareDistances, 0, middle - from);
        System.arraycopy(rows, from, spareRows, 0, middle - from);
        for (int left = 0, right = middle, next = from; left < middle - from; next++) {
            if (right < to && precedes(distances[right], rows[right], spareDistances[left], spareRows[left])) {
                distances[next] = distances[right];
                rows[next] = rows[right++];
            } else {
                distances[next] = spareDistances[left];
                rows[next] = spareRows[left++];
            }
        }
    }

    /** Adds a pair to the sorted ones from {@code from} up to {@code end}. */
    private static void insert(double distance, int row, double[] distances, int[] rows, int from, int end) {
        int place = end;
        for (; place > from && precedes(distance, row, distances[place - 1], rows[place - 1]); place--) {
            distances[place] = distances[place - 1];
            rows[place] = rows[place - 1];
        }
        distances[place] = distance;
        rows[place] = row;
    }
}
