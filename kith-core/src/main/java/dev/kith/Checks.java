package dev.kith;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.FittedDistances;
import dev.kith.internal.plan.Engines;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.RowConversions.Misfit;
import dev.kith.internal.store.Rows;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Refuses points that cannot be searched, and names the place. */
final class Checks {
    private static final int NUMBERS_PER_CHUNK = 1 << 18;
    private static final int SPARSE_ROWS_PER_CHUNK = 1 << 12;
    private static final int MAX_LATITUDE = 90;

    private Checks() {}

    /** Checks one query. An index with {@code dimensions} of 0 is empty and takes any length. */
    static void point(double[] point, int dimensions, Metric metric) {
        shape("the query", point.length, dimensions, metric);
        for (int column = 0; column < point.length; column++) {
            if (!isAllowed(point[column], metric)) {
                throw refusal("the query", 0, column, point[column]);
            }
        }
        if (metric.distance instanceof Distance.Haversine && Math.abs(point[0]) > MAX_LATITUDE) {
            throw refusal("the query", 0, 0, point[0]);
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
        Misfit bad = firstMisfit(rows, workers, part -> firstBad(part, metric));
        if (bad != null) {
            throw refusal(noun + " " + bad.row(), bad.row(), bad.column(), bad.value());
        }
    }

    /** Applies a search for a bad value to parts of the rows on all threads, and gives the first that it finds. */
    static @Nullable Misfit firstMisfit(Rows rows, Workers workers, Function<Rows, @Nullable Misfit> search) {
        ConcurrentSkipListMap<Integer, Misfit> found = new ConcurrentSkipListMap<>();
        workers.silent().run("checking", rows.size(), rowsPerChunk(rows), () -> (from, to) -> {
            Misfit bad = search.apply(rows.slice(from, to));
            if (bad != null) {
                found.put(from, new Misfit(from + bad.row(), bad.column(), bad.value()));
            }
        });
        return found.isEmpty() ? null : found.firstEntry().getValue();
    }

    static int rowsPerChunk(Rows rows) {
        return rows.isSparse() ? SPARSE_ROWS_PER_CHUNK : Math.ceilDiv(NUMBERS_PER_CHUNK, rows.dimensions());
    }

    /** Checks the size of a table. */
    static void table(long size, int dimensions, RowEncoding encoding) {
        int maxDimensions = encoding.isSparse() ? Vectors.MAX_SPARSE_DIMENSIONS : Vectors.MAX_DIMENSIONS;
        if (dimensions < 1 || dimensions > maxDimensions) {
            throw new IllegalArgumentException(
                    "a row needs from 1 to " + maxDimensions + " columns, not " + dimensions);
        }
        if (size < 0 || size > Vectors.MAX_SIZE) {
            throw new IllegalArgumentException("a table holds from 0 to " + Vectors.MAX_SIZE + " rows, not " + size);
        }
    }

    /** Refuses rows that an index's precision or method cannot hold, before a change begins. */
    static void storable(Rows rows, Snapshot snapshot) {
        RowEncoding precision = snapshot.settings().precision();
        RowEncoding kind = snapshot.dimensions() == 0 ? rows.encoding() : snapshot.encoding();
        if (precision != null) {
            Rounding.check(rows, precision, kind.isSparse(), Workers.ONE);
        }
        Engines.checkEncoding(snapshot.settings().spec(), precision == null || kind.isSparse() ? kind : precision);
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
        int fitted = FittedDistances.columns(metric.distance);
        if (length != fitted && fitted != 0) {
            throw new IllegalArgumentException(
                    subject + " has " + length + " columns, but this " + metric + " metric is for " + fitted);
        }
        if (length != 2 && metric.distance instanceof Distance.Haversine) {
            throw new IllegalArgumentException(
                    "haversine needs 2 columns, latitude and longitude, but " + subject + " has " + length);
        }
    }

    private static boolean isAllowed(double value, Metric metric) {
        return Double.isFinite(value) || (Double.isNaN(value) && metric.isGower());
    }

    private static @Nullable Misfit firstBad(Rows rows, Metric metric) {
        Misfit bad = rows.isFinite() ? null : RowConversions.firstMisfit(rows, value -> isAllowed(value, metric));
        if (metric.distance instanceof Distance.Haversine) {
            for (int row = 0; row < (bad == null ? rows.size() : bad.row()); row++) {
                if (Math.abs(rows.get(row, 0)) > MAX_LATITUDE) {
                    return new Misfit(row, 0, rows.get(row, 0));
                }
            }
        }
        return bad;
    }

    private static BadValueException refusal(String subject, int row, int column, double value) {
        String problem = Double.isFinite(value)
                ? "the latitude " + value + " is beyond 90 degrees"
                : value + " is not a finite number";
        return new BadValueException(subject, row, column, problem);
    }

    /** Refuses arrays that cannot take the results of a batch. */
    static void flatArrays(int points, Query query, int ids, int distances) {
        if (query.k == SearchRequest.ALL) {
            throw new IllegalArgumentException("flat arrays need a query with a limit");
        }
        long places = (long) points * query.k;
        if (Math.min(ids, distances) < places) {
            throw new IllegalArgumentException(
                    "the arrays need " + places + " places, but have " + ids + " and " + distances);
        }
    }
}
