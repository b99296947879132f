package dev.kith.internal.tree;

import dev.kith.internal.kernel.ColumnKernel;
import dev.kith.internal.store.Prefetcher;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.List;

/** Divides a bucket of a KD-tree and writes its leaves, on a copy that stays in the cache. Not thread-safe. */
final class SubtreeBuilder {
    private static final long MAX_COPY_BYTES = 4 << 20;

    private final RowPermutation order;
    private final Rows places;
    private final Rows originals;
    private final List<Rows> blocks;
    private final Prefetcher prefetcher = new Prefetcher();
    private Rows room;

    SubtreeBuilder(RowPermutation order, Rows places, Rows originals, List<Rows> blocks) {
        this.order = order;
        this.places = places;
        this.originals = originals;
        this.blocks = blocks;
        this.room = places.slice(0, 0);
    }

    void build(SplitNode bucket) {
        if (bucket.size() == places.size() || bucket.size() * places.rowBytes() > MAX_COPY_BYTES) {
            divide(bucket, places, originals);
            return;
        }
        int[] rows = Arrays.copyOfRange(order.rows, bucket.from, bucket.to);
        if (room.size() < rows.length) {
            room = Rows.allocate(places.encoding(), rows.length + rows.length / 2, places.dimensions());
        }
        prefetcher.fetch(places.data(), places.rowBytes(), rows, rows.length);
        places.select(rows, room);
        for (int i = 0; i < rows.length; i++) {
            order.rows[bucket.from + i] = i;
        }
        divide(bucket, room, originals.equals(places) ? room : originals.select(rows));
        for (int position = bucket.from; position < bucket.to; position++) {
            order.rows[position] = rows[order.rows[position]];
        }
    }

    private void divide(SplitNode bucket, Rows points, Rows pointsAsGiven) {
        bucket.divide(
                new AxisSplitter(order, points, pointsAsGiven),
                ColumnKernel.POINTS,
                new LeafWriter(order, points, blocks)::write);
    }
}
