package dev.kith.spark.internal.search;

import dev.kith.Neighbors;
import dev.kith.learn.Ties;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.ShuffleBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A query's neighbours among some or all of the stored rows.
 *
 * <p>If those have labels, the answer keeps everything that ties with the k-th row, and a neighbour may stand for many
 * equal rows. Its id is then only its rank.
 *
 * @param labels by rank, each neighbour's label, or none if the stored rows have no labels
 * @param counts by rank, the rows that each neighbour stands for, or none likewise
 */
public record QueryAnswer(long query, Neighbors neighbors, double[] labels, double[] counts) {
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES + 1;
    private static final double[] NONE = {};

    /** Rows with one label at one distance. */
    record Tier(double distance, double label, double count) {}

    QueryAnswer(long query, Neighbors neighbors) {
        this(query, neighbors, NONE, NONE);
    }

    /** The nearest k of some labelled rows, with their ties. Nothing in it depends on their ids or their order. */
    static QueryAnswer labelled(long query, List<Tier> rows, int k) {
        List<Tier> sorted = rows.stream()
                .sorted(Comparator.comparingDouble(Tier::distance)
                        .thenComparingDouble(Tier::label)
                        .thenComparingDouble(Tier::count))
                .toList();
        QueryAnswer all = of(query, sorted);
        double[] shares = sorted.isEmpty() ? NONE : all.shares(k);
        int kept = shares.length;
        while (kept > 0 && shares[kept - 1] == 0) {
            kept--;
        }
        return of(query, sorted.subList(0, kept));
    }

    private static QueryAnswer of(long query, List<Tier> rows) {
        long[] ranks = new long[rows.size()];
        double[] distances = new double[ranks.length];
        double[] labels = new double[ranks.length];
        double[] counts = new double[ranks.length];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[rank] = rank;
            distances[rank] = rows.get(rank).distance;
            labels[rank] = rows.get(rank).label;
            counts[rank] = rows.get(rank).count;
        }
        return new QueryAnswer(query, Neighbors.of(ranks, distances), labels, counts);
    }

    /** Unpacks what {@link #post} has written. */
    public static Iterator<QueryAnswer> unpack(byte[] block) {
        List<QueryAnswer> answers = new ArrayList<>();
        for (ByteBuffer in = RowBlock.reader(block); in.hasRemaining(); ) {
            long query = in.getLong();
            long[] ids = new long[in.getInt()];
            double[] distances = new double[ids.length];
            double[] labels = in.get() == 0 ? NONE : new double[ids.length];
            double[] counts = labels.length == 0 ? NONE : new double[ids.length];
            for (int rank = 0; rank < ids.length; rank++) {
                ids[rank] = in.getLong();
                distances[rank] = in.getDouble();
                if (labels.length > 0) {
                    labels[rank] = in.getDouble();
                    counts[rank] = in.getDouble();
                }
            }
            answers.add(new QueryAnswer(query, Neighbors.of(ids, distances), labels, counts));
        }
        return answers.iterator();
    }

    /** Packs this for another task. An empty answer changes no result, so it is not sent. */
    public void post(ShuffleBuffer shuffle, int partition) {
        if (neighbors.isEmpty()) {
            return;
        }
        int neighborBytes = Long.BYTES + Double.BYTES + (isLabelled() ? 2 * Double.BYTES : 0);
        ByteBuffer out = shuffle.room(partition, HEADER_BYTES + Math.multiplyExact(neighbors.size(), neighborBytes));
        out.putLong(query).putInt(neighbors.size()).put((byte) (isLabelled() ? 1 : 0));
        for (int rank = 0; rank < neighbors.size(); rank++) {
            out.putLong(neighbors.id(rank)).putDouble(neighbors.distance(rank));
            if (isLabelled()) {
                out.putDouble(labels[rank]).putDouble(counts[rank]);
            }
        }
    }

    /** By rank, how many of the k places each labelled neighbour gets. */
    public double[] shares(int k) {
        return Ties.shares(neighbors, k, counts);
    }

    /** The distance beyond which no other row can enter this answer. */
    public double bound(JoinSpec spec) {
        double rows = isLabelled() ? Arrays.stream(counts).sum() : neighbors.size();
        return rows < spec.k() ? spec.radius() : neighbors.distance(neighbors.size() - 1);
    }

    /** The k nearest of this and of the same query's answer over other rows. */
    public QueryAnswer merge(QueryAnswer other, int k) {
        return isLabelled() || other.isLabelled()
                ? labelled(query, Stream.concat(tiers(), other.tiers()).toList(), k)
                : new QueryAnswer(query, neighbors.merge(other.neighbors, k));
    }

    private boolean isLabelled() {
        return labels.length > 0;
    }

    private Stream<Tier> tiers() {
        return IntStream.range(0, labels.length)
                .mapToObj(rank -> new Tier(neighbors.distance(rank), labels[rank], counts[rank]));
    }
}
