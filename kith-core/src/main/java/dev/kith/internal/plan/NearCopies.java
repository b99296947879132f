package dev.kith.internal.plan;

import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the rows that nearly repeat a row, among its neighbours. */
final class NearCopies {
    /** The largest group that is recognized. */
    static final int MAX_GROUP = 64;

    /** Near copies end where the distance jumps by this factor. In many dimensions it does not do so by chance. */
    private static final double GAP = 4;

    private NearCopies() {}

    /** The near copies of a stored row, and the row itself, in ascending order. */
    static int[] of(int row, TrueNeighbors near, Rows rows, Distance distance) {
        double[] apart = near.distances();
        if (distance instanceof Distance.Dot) {
            Scorer scorer = Scorer.of(Distance.EUCLIDEAN, rows);
            scorer.bind(rows.row(row));
            apart = Arrays.stream(near.rows()).mapToDouble(scorer::distance).toArray();
        }
        // The cosine distance grows as the square of the angle.
        double gap = distance instanceof Distance.Cosine ? GAP * GAP : GAP;
        double[] sorted =
                Arrays.stream(apart).map(value -> Math.max(0, value)).sorted().toArray();
        int size = Math.min(MAX_GROUP, sorted.length / 2);
        while (size > 0 && !(gap * sorted[size - 1] < sorted[size])) {
            size--;
        }
        IntStream.Builder group = IntStream.builder().add(row);
        for (int i = 0; i < apart.length && size > 0; i++) {
            if (apart[i] <= sorted[size - 1] && near.rows()[i] != row) {
                group.add(near.rows()[i]);
            }
        }
        return group.build().sorted().toArray();
    }
}
