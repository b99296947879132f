package dev.kith.search;

/** Sorts parallel arrays by (distance, row): short runs by insertion, which are then merged. */
final class PairSorter {
    private static final int RUN = 16;

    private double[] spareDistances = new double[0];
    private int[] spareRows = new int[0];

    static boolean precedes(double distance, int row, double otherDistance, int otherRow) {
        return distance < otherDistance || (distance == otherDistance && row < otherRow);
    }

    void sort(double[] distances, int[] rows, int size) {
        if (spareRows.length < size) {
            spareDistances = new double[rows.length];
            spareRows = new int[rows.length];
        }
        sort(distances, rows, 0, size);
    }

    private void sort(double[] distances, int[] rows, int from, int to) {
        if (to - from <= RUN) {
            insertionSort(distances, rows, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(distances, rows, from, middle);
        sort(distances, rows, middle, to);
        System.arraycopy(distances, from, spareDistances, from, middle - from);
        System.arraycopy(rows, from, spareRows, from, middle - from);
        for (int left = from, right = middle, next = from; left < middle; next++) {
            if (right < to && precedes(distances[right], rows[right], spareDistances[left], spareRows[left])) {
                distances[next] = distances[right];
                rows[next] = rows[right++];
            } else {
                distances[next] = spareDistances[left];
                rows[next] = spareRows[left++];
            }
        }
    }

    private static void insertionSort(double[] distances, int[] rows, int from, int to) {
        for (int next = from + 1; next < to; next++) {
            double distance = distances[next];
            int row = rows[next];
            int place = next;
            for (; place > from && precedes(distance, row, distances[place - 1], rows[place - 1]); place--) {
                distances[place] = distances[place - 1];
                rows[place] = rows[place - 1];
            }
            distances[place] = distance;
            rows[place] = row;
        }
    }
}
