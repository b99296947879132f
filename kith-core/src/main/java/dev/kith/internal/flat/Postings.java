package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import dev.kith.internal.store.SparseRow;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An inverted index: for each column in use, the list of the rows that are not zero in it. A posting is a row and its
 * weight, which is its value once the row is scaled to length 1. Sums of products of weights are therefore cosines.
 *
 * @param columns the columns in use, in ascending order
 * @param starts the first posting of each list, and then the number of postings
 * @param postings an int and a float each
 * @param lengths the length of each row
 * @param byLength the rows, from the shortest to the longest
 */
record Postings(int[] columns, long[] starts, MemorySegment postings, MemorySegment lengths, MemorySegment byLength) {
    private static final long POSTING_BYTES = Integer.BYTES + Float.BYTES;

    static Postings build(Rows rows) {
        SparseRow row = new SparseRow();
        int[] counts = new int[rows.dimensions()];
        for (int i = 0; i < rows.size(); i++) {
            rows.read(i, row);
            for (int entry = 0; entry < row.size(); entry++) {
                counts[row.column(entry)]++;
            }
        }
        int[] columns = IntStream.range(0, counts.length)
                .filter(column -> counts[column] > 0)
                .toArray();
        long[] starts = new long[columns.length + 1];
        int[] listOfColumn = counts;
        for (int list = 0; list < columns.length; list++) {
            starts[list + 1] = starts[list] + counts[columns[list]];
            listOfColumn[columns[list]] = list;
        }

        MemorySegment postings = Memory.allocate(starts[columns.length] * POSTING_BYTES);
        long[] next = starts.clone();

        double[] lengths = new double[rows.size()];
        for (int i = 0; i < rows.size(); i++) {
            double[] weights = rows.read(i, row).copyValues();
            lengths[i] = Points.direction(weights, weights);
            for (int entry = 0; entry < weights.length; entry++) {
                int list = listOfColumn[row.column(entry)];
                long at = next[list]++ * POSTING_BYTES;
                postings.set(Layouts.INT, at, i);
                postings.set(Layouts.FLOAT, at + Integer.BYTES, (float) weights[entry]);
            }
        }
        return new Postings(columns, starts, postings, Memory.of(lengths), Memory.of(ascending(lengths)));
    }

    private static int[] ascending(double[] lengths) {
        Collector all = new Collector();
        all.reset(SearchRequest.nearest(SearchRequest.ALL));
        for (int row = 0; row < lengths.length; row++) {
            all.offer(lengths[row], row);
        }
        int[] sorted = new int[lengths.length];
        all.sortInto(sorted, new double[lengths.length], 0);
        return sorted;
    }

    static Postings open(Sections sections) {
        return new Postings(
                sections.ints("columns"),
                sections.longs("starts"),
                sections.segment("postings"),
                sections.segment("lengths"),
                sections.segment("order"));
    }

    void save(Sections sections) {
        sections.put("columns", columns).put("starts", starts);
        sections.put("postings", postings).put("lengths", lengths).put("order", byLength);
    }

    /** The list of a column, or a negative number if no row uses it. */
    int list(int column) {
        return Arrays.binarySearch(columns, column);
    }

    int row(long posting) {
        return postings.get(Layouts.INT, posting * POSTING_BYTES);
    }

    float weight(long posting) {
        return postings.get(Layouts.FLOAT, posting * POSTING_BYTES + Integer.BYTES);
    }

    double length(int row) {
        return lengths.getAtIndex(Layouts.DOUBLE, row);
    }

    void readLengths(int from, int count, double[] into) {
        MemorySegment.copy(lengths, Layouts.DOUBLE, (long) from * Double.BYTES, into, 0, count);
    }

    /** The row that so many others precede in the order of their lengths. */
    int rowOfRank(int rank) {
        return byLength.getAtIndex(Layouts.INT, rank);
    }
}
