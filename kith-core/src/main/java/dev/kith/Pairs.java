package dev.kith;

import dev.kith.internal.segment.RowIds;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Pairs of rows that lie close together. Each comes once, with the lower id first. They are sorted by that id, then by
 * distance, and then by the other id.
 */
public final class Pairs implements Iterable<Pairs.Pair> {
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

    /** Takes the pairs from each row's neighbours. */
    Pairs(RowIds ids, List<Neighbors> around) {
        LongStream.Builder lower = LongStream.builder();
        LongStream.Builder higher = LongStream.builder();
        DoubleStream.Builder apart = DoubleStream.builder();
        for (int row = 0; row < ids.size(); row++) {
            Neighbors near = around.get(row);
            long id = ids.get(row);
            for (int rank = 0; rank < near.size(); rank++) {
                if (near.id(rank) > id) {
                    lower.add(id);
                    higher.add(near.id(rank));
                    apart.add(near.distance(rank));
                }
            }
        }
        firsts = lower.build().toArray();
        seconds = higher.build().toArray();
        distances = apart.build().toArray();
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
