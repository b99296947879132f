package dev.kith.learn.internal.numeric;

import dev.kith.BadValueException;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the columns of numbers of a table, of which there may be none. */
public record NumberColumns(@Nullable Vectors numbers, int size, int width) {
    public static NumberColumns of(Optional<Vectors> numbers, int size) {
        return new NumberColumns(
                numbers.orElse(null), size, numbers.map(Vectors::dimensions).orElse(0));
    }

    /** The precision of what is computed from them. */
    public Precision precision() {
        return numbers == null ? Precision.FLOAT : numbers.precision().widened();
    }

    /** Copies a row's numbers into the start of {@code point}, and returns that. */
    public double[] read(int row, double[] point) {
        return numbers == null ? point : numbers.row(row, point);
    }

    /** Scans all rows for a missing number, and refuses the first infinite one. */
    public boolean isComplete(Workers workers) {
        List<int[]> flaws = RowBatches.map(size, width, workers, this::firstFlaws);
        flaws.stream()
                .filter(found -> found[1] >= 0)
                .findFirst()
                .ifPresent(found -> refuseInfinity(found[1], read(found[1], new double[width])));
        return flaws.stream().allMatch(found -> found[0] < 0);
    }

    public static void refuseInfinity(int row, double[] point) {
        for (int column = 0; column < point.length; column++) {
            if (Double.isInfinite(point[column])) {
                throw new BadValueException("row " + row, row, column, point[column] + " is not a finite number");
            }
        }
    }

    /** A row of the range with a missing number and the first with an infinite one, each -1 if there is none. */
    private int[] firstFlaws(int from, int to) {
        int missing = -1;
        double[] point = new double[width];
        for (int row = from; row < to; row++) {
            for (double value : numbers != null && numbers.isSparse() ? numbers.nonZeroValues(row) : read(row, point)) {
                if (!Double.isFinite(value)) {
                    if (Double.isInfinite(value)) {
                        return new int[] {missing, row};
                    }
                    missing = row;
                }
            }
        }
        return new int[] {missing, -1};
    }
}
