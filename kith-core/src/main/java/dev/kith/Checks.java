package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.Rows;
import java.util.concurrent.atomic.AtomicInteger;

/** Refuses points that cannot be searched, and names the place. */
final class Checks {
    private static final int NUMBERS_PER_CHUNK = 1 << 18;

    private Checks() {}

    /** Checks one query. An index with {@code dimensions} of 0 is empty and takes any length. */
    static void point(double[] point, int dimensions, Metric metric) {
        shape("the query", point.length, dimensions, metric);
        int column = badColumn(point, metric);
        if (column >= 0) {
            throw refusal("the query", 0, column, point);
        }
    }

    /** Checks the corners of a box. A side may be infinite, which leaves it open. */
    static void box(double[] low, double[] high, int dimensions, Metric metric) {
        shape("the low corner", low.length, dimensions, metric);
        shape("the high corner", high.length, dimensions == 0 ? low.length : dimensions, metric);
        for (int column = 0; column < low.length; column++) {
            if (!(low[column] <= high[column])) {
                String problem = "the side from " + low[column] + " to " + high[column] + " is not a range";
                throw new BadValueException("the box", 0, column, problem);
            }
        }
    }

    /** Checks a table, whose rows the message calls {@code noun}, and names the first bad row. */
    static void rows(String noun, Rows rows, int dimensions, Metric metric, Workers workers) {
        if (rows.size() == 0) {
            return;
        }
        shape(noun + " 0", rows.dimensions(), dimensions, metric);
        AtomicInteger firstBad = new AtomicInteger(rows.size());
        workers.silent().run("checking", rows.size(), Math.ceilDiv(NUMBERS_PER_CHUNK, rows.dimensions()), () -> {
            double[] point = new double[rows.dimensions()];
            return (from, to) -> {
                if (!(metric.distance instanceof Distance.Haversine)
                        && rows.slice(from, to).isFinite()) {
                    return;
                }
                for (int row = from; row < to; row++) {
                    if (badColumn(rows.read(row, point), metric) >= 0) {
                        firstBad.accumulateAndGet(row, Math::min);
                        return;
                    }
                }
            };
        });
        int row = firstBad.get();
        if (row < rows.size()) {
            double[] point = rows.row(row);
            throw refusal(noun + " " + row, row, badColumn(point, metric), point);
        }
    }

    /** Refuses an id that an index already has. */
    static void absent(long[] ids, Snapshot snapshot) {
        for (int row = 0; row < ids.length; row++) {
            if (snapshot.contains(ids[row])) {
                throw new IllegalArgumentException(
                        "row " + row + " has the id " + ids[row] + ", which exists; use put to replace it");
            }
        }
    }

    static void room(int size, int added) {
        if (added > Vectors.MAX_SIZE - size) {
            throw new IllegalArgumentException("an index holds at most " + Vectors.MAX_SIZE + " rows");
        }
    }

    static int positive(String name, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(name + " must be at least 1, not " + value);
        }
        return value;
    }

    private static void shape(String subject, int length, int dimensions, Metric metric) {
        if (length != dimensions && dimensions != 0) {
            throw new IllegalArgumentException(
                    subject + " has " + length + " columns, but the index has " + dimensions);
        }
        if (length != 2 && metric.distance instanceof Distance.Haversine) {
            throw new IllegalArgumentException(
                    "haversine needs 2 columns, latitude and longitude, but " + subject + " has " + length);
        }
    }

    private static int badColumn(double[] point, Metric metric) {
        for (int column = 0; column < point.length; column++) {
            if (!Double.isFinite(point[column])) {
                return column;
            }
        }
        return metric.distance instanceof Distance.Haversine && Math.abs(point[0]) > 90 ? 0 : -1;
    }

    private static BadValueException refusal(String subject, int row, int column, double[] point) {
        double value = point[column];
        String problem = Double.isFinite(value)
                ? "the latitude " + value + " is beyond 90 degrees"
                : value + " is not a finite number";
        return new BadValueException(subject, row, column, problem);
    }
}
