package dev.kith;

import dev.kith.internal.collect.SearchResult;
import dev.kith.internal.segment.RowIds;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The immutable result of one search, sorted by distance and then by id. Ranks count from 0. */
public final class Neighbors implements Iterable<Neighbor> {
    private static final int[] NO_ROWS = {};

    static final Neighbors NONE = new Neighbors(new long[0], new double[0]);

    /** The ids by rank, or null where each is {@code firstId} plus a row. Then the arrays are an engine's own. */
    private final long @Nullable [] ids;

    private final long firstId;
    private final int[] rows;
    private final double[] distances;
    private final int start;
    private final int size;

    private Neighbors(long[] ids, double[] distances) {
        this(ids, 0, new SearchResult(NO_ROWS, distances, 0, ids.length));
    }

    private Neighbors(long @Nullable [] ids, long firstId, SearchResult answer) {
        this.ids = ids;
        this.firstId = firstId;
        this.rows = answer.rows();
        this.distances = answer.distances();
        this.start = answer.start();
        this.size = answer.size();
    }

    /** A view of an answer. Listed ids are looked up now, since they may lie in a file that will be closed. */
    static Neighbors of(SearchResult answer, RowIds idOfRow) {
        if (idOfRow instanceof RowIds.Range range) {
            return new Neighbors(null, range.first(), answer);
        }
        long[] ids = new long[answer.size()];
        for (int rank = 0; rank < ids.length; rank++) {
            ids[rank] = idOfRow.get(answer.row(rank));
        }
        return new Neighbors(ids, 0, answer);
    }

    /** Neighbours in any order. */
    static Neighbors of(List<Neighbor> unsorted) {
        List<Neighbor> sorted = unsorted.stream().sorted(Refinement.ORDER).toList();
        return new Neighbors(
                sorted.stream().mapToLong(Neighbor::id).toArray(),
                sorted.stream().mapToDouble(Neighbor::distance).toArray());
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
        return size;
    }

    /** Whether nothing was found. */
    public boolean isEmpty() {
        return size() == 0;
    }

    /** The id at a rank. */
    public long id(int rank) {
        Objects.checkIndex(rank, size);
        return ids == null ? firstId + rows[start + rank] : ids[rank];
    }

    /** The true distance at a rank. */
    public double distance(int rank) {
        return distances[start + Objects.checkIndex(rank, size)];
    }

    /** A copy of the ids, nearest first. */
    public long[] ids() {
        long[] copy = new long[size];
        Arrays.setAll(copy, this::id);
        return copy;
    }

    /** A copy of the distances, nearest first. */
    public double[] distances() {
        return Arrays.copyOfRange(distances, start, start + size);
    }

    /** The k nearest of these and of another result for the same query over other rows. */
    public Neighbors merge(Neighbors other, int k) {
        if (other.isEmpty() && size <= k) {
            return this;
        }
        long[] mergedIds = new long[(int) Math.min(k, (long) size + other.size)];
        double[] mergedDistances = new double[mergedIds.length];
        for (int rank = 0, mine = 0, theirs = 0; rank < mergedIds.length; rank++) {
            boolean takeMine = theirs == other.size || (mine < size && precedes(mine, other, theirs));
            mergedIds[rank] = takeMine ? id(mine) : other.id(theirs);
            mergedDistances[rank] = takeMine ? distance(mine++) : other.distance(theirs++);
        }
        return new Neighbors(mergedIds, mergedDistances);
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
        return new Neighbors(keptIds, 0, new SearchResult(NO_ROWS, keptDistances, 0, kept));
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

    int countAbove(long id) {
        int count = 0;
        for (int rank = 0; rank < size; rank++) {
            count += id(rank) > id ? 1 : 0;
        }
        return count;
    }

    private boolean precedes(int rank, Neighbors other, int otherRank) {
        double gap = distance(rank);
        return gap < other.distance(otherRank) || (gap == other.distance(otherRank) && id(rank) < other.id(otherRank));
    }
}
