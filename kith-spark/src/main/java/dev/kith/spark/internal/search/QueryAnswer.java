package dev.kith.spark.internal.search;

import dev.kith.Neighbors;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.ShuffleBuffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query's neighbours among some or all of the stored rows.
 *
 * @param labels the neighbours' labels by rank, if the stored rows have any
 */
public record QueryAnswer(long query, Neighbors neighbors, double @Nullable [] labels) {
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES + 1;

    /** Unpacks what {@link #post} has written. */
    public static Iterator<QueryAnswer> unpack(byte[] block) {
        List<QueryAnswer> answers = new ArrayList<>();
        for (ByteBuffer in = RowBlock.reader(block); in.hasRemaining(); ) {
            long query = in.getLong();
            long[] ids = new long[in.getInt()];
            double[] distances = new double[ids.length];
            double[] labels = in.get() == 0 ? null : new double[ids.length];
            for (int rank = 0; rank < ids.length; rank++) {
                ids[rank] = in.getLong();
                distances[rank] = in.getDouble();
                if (labels != null) {
                    labels[rank] = in.getDouble();
                }
            }
            answers.add(new QueryAnswer(query, Neighbors.of(ids, distances), labels));
        }
        return answers.iterator();
    }

    /** Packs this for another task. An empty answer changes no result, so it stays behind. */
    public void post(ShuffleBuffer shuffle, int partition) {
        if (neighbors.isEmpty()) {
            return;
        }
        int neighborBytes = Long.BYTES + Double.BYTES + (labels == null ? 0 : Double.BYTES);
        ByteBuffer out = shuffle.room(partition, HEADER_BYTES + Math.multiplyExact(neighbors.size(), neighborBytes));
        out.putLong(query).putInt(neighbors.size()).put((byte) (labels == null ? 0 : 1));
        for (int rank = 0; rank < neighbors.size(); rank++) {
            out.putLong(neighbors.id(rank)).putDouble(neighbors.distance(rank));
            if (labels != null) {
                out.putDouble(labels[rank]);
            }
        }
    }

    /** The distance beyond which no other row can enter this answer. */
    public double bound(JoinSpec spec) {
        return neighbors.size() < spec.k() ? spec.radius() : neighbors.distance(spec.k() - 1);
    }

    /** The k nearest of this and of the same query's answer over other rows. */
    public QueryAnswer merge(QueryAnswer other, int k) {
        Neighbors merged = neighbors.merge(other.neighbors, k);
        if (labels == null || other.labels == null) {
            return new QueryAnswer(query, merged, null);
        }
        double[] kept = new double[merged.size()];
        for (int rank = 0, mine = 0; rank < kept.length; rank++) {
            boolean isMine = mine < labels.length && neighbors.id(mine) == merged.id(rank);
            kept[rank] = isMine ? labels[mine++] : other.labels[rank - mine];
        }
        return new QueryAnswer(query, merged, kept);
    }
}
