package dev.kith;

import dev.kith.search.Answer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The immutable result of one search, sorted by distance and then by id. Ranks count from 0. */
public final class Neighbors implements Iterable<Neighbor> {
    private final long[] ids;
    private final double[] distances;

    Neighbors(long[] ids, double[] distances) {
        this.ids = ids;
        this.distances = distances;
    }

    static Neighbors of(Answer answer, IntToLongFunction idOfRow) {
        long[] ids = new long[answer.size()];
        Arrays.setAll(ids, rank -> idOfRow.applyAsLong(answer.row(rank)));
        return new Neighbors(ids, Arrays.copyOfRange(answer.distances(), answer.start(), answer.start() + ids.length));
    }

    /** Copies neighbours that are already sorted by distance and then by id, such as a result from another machine. */
    public static Neighbors of(long[] ids, double[] distances) {
        if (ids.length != distances.length) {
            throw new IllegalArgumentException(
                    "there are " + ids.length + " ids but " + distances.length + " distances");
        }
        Neighbors neighbors = new Neighbors(ids.clone(), distances.clone());
        for (int rank = 1; rank < ids.length; rank++) {
            if (!neighbors.precedes(rank - 1, neighbors, rank)) {
                throw new IllegalArgumentException("the neighbour at rank " + rank + " is out of order");
            }
        }
        return neighbors;
    }

    /** The number of neighbours. */
    public int size() {
        return ids.length;
    }

    /** Whether nothing was found. */
    public boolean isEmpty() {
        return size() == 0;
    }

    /** The id at a rank. */
    public long id(int rank) {
        return ids[Objects.checkIndex(rank, size())];
    }

    /** The true distance at a rank. */
    public double distance(int rank) {
        return distances[Objects.checkIndex(rank, size())];
    }

    /** A copy of the ids, nearest first. */
    public long[] ids() {
        return ids.clone();
    }

    /** A copy of the distances, nearest first. */
    public double[] distances() {
        return distances.clone();
    }

    /** The k nearest of these and of another result for the same query over other rows. */
    public Neighbors merge(Neighbors other, int k) {
        int size = (int) Math.min(k, (long) size() + other.size());
        Neighbors merged = new Neighbors(new long[size], new double[size]);
        for (int rank = 0, mine = 0, theirs = 0; rank < size; rank++) {
            boolean takeMine = theirs == other.size() || (mine < size() && precedes(mine, other, theirs));
            merged.ids[rank] = takeMine ? id(mine) : other.id(theirs);
            merged.distances[rank] = takeMine ? distance(mine++) : other.distance(theirs++);
        }
        return merged;
    }

    /** The k nearest of these, leaving out one id. */
    public Neighbors without(long id, int k) {
        long[] keptIds = new long[Math.min(k, size())];
        double[] keptDistances = new double[keptIds.length];
        int kept = 0;
        for (int rank = 0; rank < size() && kept < keptIds.length; rank++) {
            if (id(rank) != id) {
                keptIds[kept] = id(rank);
                keptDistances[kept++] = distance(rank);
            }
        }
        return new Neighbors(Arrays.copyOf(keptIds, kept), Arrays.copyOf(keptDistances, kept));
    }

    /** The neighbours, nearest first. */
    public Stream<Neighbor> stream() {
        return IntStream.range(0, size()).mapToObj(rank -> new Neighbor(id(rank), distance(rank)));
    }

    @Override
    public Iterator<Neighbor> iterator() {
        return stream().iterator();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Neighbors that
                && Arrays.equals(ids(), that.ids())
                && Arrays.equals(distances(), that.distances());
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ids()) + Arrays.hashCode(distances());
    }

    @Override
    public String toString() {
        return stream()
                .map(near -> near.id() + " at " + near.distance())
                .toList()
                .toString();
    }

    private boolean precedes(int rank, Neighbors other, int otherRank) {
        double gap = distance(rank);
        return gap < other.distance(otherRank) || (gap == other.distance(otherRank) && id(rank) < other.id(otherRank));
    }
}
