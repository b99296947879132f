package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.segment.RowIds;
import java.util.Iterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pairs of rows that lie close together. Each comes once, with the lower id first. They are sorted by that id, then by
 * distance, and then by the other id.
 */
public final class Pairs implements Iterable<Pairs.Pair> {
    private static final int ROWS_PER_PART = 512;

    private final long[] firsts;
    private final long[] seconds;
    private final double[] distances;

    /**
     * Two rows.
     *
     * @param first the lower id
     * @param second the higher id
     * @param distance the true distance from the first to the second
     */
    public record Pair(long first, long second, double distance) {}

    private Pairs(int size) {
        firsts = new long[size];
        seconds = new long[size];
        distances = new double[size];
    }

    /** Takes the pairs from each row's neighbours, among which earlier rows may or may not be. */
    static Pairs of(RowIds ids, IntFunction<Neighbors> around, Workers workers) {
        Neighbors[] found = new Neighbors[ids.size()];
        int[] starts = new int[Math.ceilDiv(ids.size(), ROWS_PER_PART) + 1];
        workers.silent().run("pairing", ids.size(), ROWS_PER_PART, () -> (from, to) -> {
            long size = 0;
            for (int row = from; row < to; row++) {
                found[row] = around.apply(row);
                size += found[row].countAbove(ids.get(row));
            }
            starts[from / ROWS_PER_PART + 1] = Math.toIntExact(size);
        });
        for (int part = 1; part < starts.length; part++) {
            starts[part] = Math.addExact(starts[part], starts[part - 1]);
        }
        Pairs pairs = new Pairs(starts[starts.length - 1]);
        workers.silent().run("pairing", ids.size(), ROWS_PER_PART, () -> (from, to) -> {
            int at = starts[from / ROWS_PER_PART];
            for (int row = from; row < to; row++) {
                at = pairs.write(at, ids.get(row), found[row]);
            }
        });
        return pairs;
    }

    private int write(int at, long id, Neighbors around) {
        for (int rank = 0; rank < around.size(); rank++) {
            if (around.id(rank) > id) {
                firsts[at] = id;
                seconds[at] = around.id(rank);
                distances[at++] = around.distance(rank);
            }
        }
        return at;
    }

    /** The number of pairs. */
    public int size() {
        return firsts.length;
    }

    /** The lower id of a pair. */
    public long first(int pair) {
        return firsts[pair];
    }

    /** The higher id of a pair. */
    public long second(int pair) {
        return seconds[pair];
    }

    /** The distance between the rows of a pair. */
    public double distance(int pair) {
        return distances[pair];
    }

    /** The pairs, in their order. */
    public Stream<Pair> stream() {
        return IntStream.range(0, size()).mapToObj(pair -> new Pair(first(pair), second(pair), distance(pair)));
    }

    @Override
    public Iterator<Pair> iterator() {
        return stream().iterator();
    }
}
