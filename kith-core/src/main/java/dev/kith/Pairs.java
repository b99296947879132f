package dev.kith;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.segment.RowIds;
import java.util.Iterator;
import java.util.List;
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

    /** Takes the pairs from each row's neighbours. */
    Pairs(RowIds ids, List<Neighbors> around, Workers workers) {
        Part[] parts = new Part[Math.ceilDiv(ids.size(), ROWS_PER_PART)];
        workers.silent()
                .run(
                        "pairing",
                        ids.size(),
                        ROWS_PER_PART,
                        () -> (from, to) -> parts[from / ROWS_PER_PART] =
                                Part.of(ids, from, around.subList(from, to).toArray(Neighbors[]::new)));
        int size = Math.toIntExact(Stream.of(parts).mapToLong(Part::size).sum());
        firsts = new long[size];
        seconds = new long[size];
        distances = new double[size];
        int at = 0;
        for (Part part : parts) {
            System.arraycopy(part.firsts, 0, firsts, at, part.size);
            System.arraycopy(part.seconds, 0, seconds, at, part.size);
            System.arraycopy(part.distances, 0, distances, at, part.size);
            at += part.size;
        }
    }

    /** The pairs of some consecutive rows. */
    private record Part(long[] firsts, long[] seconds, double[] distances, int size) {
        static Part of(RowIds ids, int firstRow, Neighbors[] around) {
            int most =
                    Math.toIntExact(Stream.of(around).mapToLong(Neighbors::size).sum());
            long[] firsts = new long[most];
            long[] seconds = new long[most];
            double[] distances = new double[most];
            int size = 0;
            for (int i = 0; i < around.length; i++) {
                long id = ids.get(firstRow + i);
                for (int rank = 0; rank < around[i].size(); rank++) {
                    // Half of them are kept, at random, so no branch decides it.
                    firsts[size] = id;
                    seconds[size] = around[i].id(rank);
                    distances[size] = around[i].distance(rank);
                    size += Math.max(0, Long.compare(seconds[size], id));
                }
            }
            return new Part(firsts, seconds, distances, size);
        }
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
