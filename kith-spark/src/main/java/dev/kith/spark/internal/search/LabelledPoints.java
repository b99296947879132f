package dev.kith.spark.internal.search;

import dev.kith.Neighbors;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.XXH64;

/**
 * The distinct points of some labelled rows, each with a summary of its rows' labels. A search then costs the same
 * however many rows are equal, and the labels travel with the neighbours, which spares a join for each prediction.
 */
final class LabelledPoints {
    /** Where each point's labels start, and at last their number. */
    private final int[] starts;

    private final double[] labels;
    private final double[] counts;
    private int size;

    /** Moves the distinct points to the front of their table, in the order in which they first occur. */
    LabelledPoints(MemorySegment table, int pointBytes, double[] rowLabels, boolean regression) {
        int[] pointOfRow = new int[rowLabels.length];
        int points = compact(table, pointBytes, pointOfRow);
        int[] ends = new int[points + 1];
        for (int point : pointOfRow) {
            ends[point + 1]++;
        }
        for (int point = 0; point < points; point++) {
            ends[point + 1] += ends[point];
        }
        labels = new double[rowLabels.length];
        counts = new double[rowLabels.length];
        for (int row = 0; row < rowLabels.length; row++) {
            labels[ends[pointOfRow[row]]++] = rowLabels[row];
        }
        starts = new int[points + 1];
        for (int point = 0; point < points; point++) {
            double[] own = Arrays.copyOfRange(labels, point == 0 ? 0 : ends[point - 1], ends[point]);
            Arrays.sort(own);
            if (regression && own.length > 2) {
                addMoments(own);
            } else {
                addRuns(own);
            }
            starts[point + 1] = size;
        }
    }

    int points() {
        return starts.length - 1;
    }

    /** The answer from some points, whose ids are their numbers. */
    QueryAnswer answer(long query, Neighbors found, int k) {
        List<QueryAnswer.Tier> rows = new ArrayList<>();
        for (int rank = 0; rank < found.size(); rank++) {
            int point = (int) found.id(rank);
            for (int i = starts[point]; i < starts[point + 1]; i++) {
                rows.add(new QueryAnswer.Tier(found.distance(rank), labels[i], counts[i]));
            }
        }
        return QueryAnswer.labelled(query, rows, k);
    }

    /** Numbers the points by open addressing, and returns their count. */
    private static int compact(MemorySegment table, int pointBytes, int[] pointOfRow) {
        int[] slots = new int[pointOfRow.length + pointOfRow.length / 2 + 1];
        int points = 0;
        for (int row = 0; row < pointOfRow.length; row++) {
            MemorySegment point = table.asSlice((long) row * pointBytes, pointBytes);
            long hash = 0;
            for (int at = 0; at < pointBytes; at += Integer.BYTES) {
                hash = XXH64.hashInt(point.get(ValueLayout.JAVA_INT, at), hash);
            }
            int slot = Math.floorMod(hash, slots.length);
            while (slots[slot] != 0
                    && table.asSlice((slots[slot] - 1L) * pointBytes, pointBytes)
                                    .mismatch(point)
                            >= 0) {
                slot = (slot + 1) % slots.length;
            }
            if (slots[slot] == 0) {
                table.asSlice((long) points * pointBytes).copyFrom(point);
                slots[slot] = ++points;
            }
            pointOfRow[row] = slots[slot] - 1;
        }
        return points;
    }

    private void addRuns(double[] sorted) {
        for (int i = 0; i < sorted.length; i++) {
            if (i > 0 && sorted[i] == sorted[i - 1]) {
                counts[size - 1]++;
            } else {
                add(sorted[i], 1);
            }
        }
    }

    /** Two values, one deviation either side of the mean, have the same mean and spread as all the values. */
    private void addMoments(double[] sorted) {
        double mean = Arrays.stream(sorted).average().orElseThrow();
        double deviation = Math.sqrt(Arrays.stream(sorted)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElseThrow());
        add(mean - deviation, sorted.length / 2.0);
        add(mean + deviation, sorted.length / 2.0);
    }

    private void add(double label, double count) {
        labels[size] = label;
        counts[size++] = count;
    }
}
