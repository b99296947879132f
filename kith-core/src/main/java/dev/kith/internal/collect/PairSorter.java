package dev.kith.internal.collect;

import dev.kith.internal.kernel.SelectKernel;
import java.util.Arrays;

/**
 * Sorts parallel arrays by (distance, row). It sorts single numbers that hold a distance's leading bits and its
 * position, which needs no branches on the data, and then orders the few pairs that those bits do not tell apart.
 */
final class PairSorter {
    private static final SelectKernel SELECT = SelectKernel.INSTANCE;
    private static final int SHORT_RUN = 16;

    private final int[] tags = new int[SELECT.capacity()];
    private long[] longTags = new long[0];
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
        if (longTags.length < size) {
            longTags = new long[rows.length];
            spareDistances = new double[rows.length];
            spareRows = new int[rows.length];
        }
        long positionMask = -1L >>> Long.numberOfLeadingZeros(size);
        for (int i = 0; i < size; i++) {
            longTags[i] = (SelectKernel.sortable(distances[i]) & ~positionMask) | i;
        }
        Arrays.sort(longTags, 0, size);
        int runStart = 0;
        for (int rank = 0; rank < size; rank++) {
            int position = (int) (longTags[rank] & positionMask);
            intoDistances[start + rank] = distances[position];
            intoRows[start + rank] = rows[position];
            if (rank + 1 == size || ((longTags[rank] ^ longTags[rank + 1]) & ~positionMask) != 0) {
                if (rank > runStart) {
                    mergeSort(intoDistances, intoRows, start + runStart, start + rank + 1);
                }
                runStart = rank + 1;
            }
        }
    }

    private void mergeSort(double[] distances, int[] rows, int from, int to) {
        if (to - from <= SHORT_RUN) {
            for (int next = from + 1; next < to; next++) {
                insert(distances[next], rows[next], distances, rows, from, next);
            }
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
