package dev.kith.learn.internal.vote;

import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.DuplicateRows;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distinct ones among some points, and the rows behind each. */
public record DistinctPoints(Vectors points, PointRows members) {
    /** Takes the point and the weight of each of the listed rows. The points are copied only if some are equal. */
    public static DistinctPoints of(Vectors all, int[] rows, double @Nullable [] weights, Workers workers) {
        int[] firstCopy = DuplicateRows.firstCopies(all, workers);
        int[] firsts =
                IntStream.range(0, rows.length).filter(i -> firstCopy[i] == i).toArray();
        return firsts.length == rows.length
                ? new DistinctPoints(all, PointRows.separate(rows, weights))
                : new DistinctPoints(all.select(firsts), PointRows.grouped(rows, weights, firstCopy));
    }
}
