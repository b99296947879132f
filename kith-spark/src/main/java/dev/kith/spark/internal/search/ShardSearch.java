package dev.kith.spark.internal.search;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.Ties;
import dev.kith.spark.internal.block.LazyIterators;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.RowFormat;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;

/**
 * Streams one task's queries through a shard, in batches that are large enough for Kith to be fast and small enough
 * for the heap.
 *
 * <p>The size of a radius result is unknown, so it is first searched with a small limit, and the queries that
 * reach the limit are searched again, fewer at a time, with a larger one.
 */
public final class ShardSearch {
    /** About the most bytes of queries in a batch. */
    public static final int BATCH_BYTES = 1 << 22;

    private static final int NEIGHBORS_PER_BATCH = 1 << 21;
    private static final int FIRST_LIMIT = 128;
    private static final int LIMIT_GROWTH = 32;

    private final Shard shard;
    private final JoinSpec spec;
    private final int threads = threads();
    private MemorySegment scratch = MemorySegment.NULL;

    /** An answer, and where its query is. */
    public record Hit(RowBlock queries, int row, QueryAnswer answer) {}

    public ShardSearch(Shard shard) {
        this.shard = shard;
        this.spec = shard.spec();
    }

    /** The cores that Spark has given to this task. */
    public static int threads() {
        TaskContext task = TaskContext.get();
        return task == null ? 1 : Math.max(1, task.cpuAmount().intValue());
    }

    /** Answers each query. Without groups or a radius, they come in order. */
    public Iterator<Hit> hits(RowFormat shape, Iterator<byte[]> queries) {
        return LazyIterators.flatMap(
                LazyIterators.runs(queries, block -> block.length, BATCH_BYTES), run -> hits(RowBlock.of(shape, run)));
    }

    /** The same for one batch. */
    public Iterator<Hit> hits(RowBlock batch) {
        GroupOrder order = GroupOrder.of(List.of(batch));
        int[] rows = new int[order.size()];
        order.sort(List.of(batch), (_, row, position) -> rows[position] = row);
        return LazyIterators.flatMap(LazyIterators.range(order.groups().length, run -> run), run -> {
            int[] members = Arrays.copyOfRange(rows, order.starts()[run], order.starts()[run + 1]);
            Index index = shard.index(order.groups()[run], members.length);
            long limit = spec.radius() == Double.POSITIVE_INFINITY ? Long.MAX_VALUE : FIRST_LIMIT;
            return hits(index, batch, members, limit);
        });
    }

    private Iterator<Hit> hits(Index index, RowBlock batch, int[] rows, long limit) {
        int enough = Math.clamp(spec.k() + (spec.self() || shard.keepsTies() ? 1L : 0L), 1, Math.max(1, index.size()));
        int most = (int) Math.min(limit, enough);
        int step = Math.max(1, NEIGHBORS_PER_BATCH / most);
        return LazyIterators.flatMap(LazyIterators.range(Math.ceilDiv(rows.length, step), i -> i * step), from -> {
            int[] part = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + step));
            List<Neighbors> found = index.searchAll(points(batch, part), query(most));
            IntPredicate isCut = i -> most < enough && found.get(i).size() == most;
            int[] whole = IntStream.range(0, part.length).filter(isCut.negate()).toArray();
            int[] cut = IntStream.range(0, part.length)
                    .filter(isCut)
                    .map(i -> part[i])
                    .toArray();
            Iterator<Hit> done =
                    LazyIterators.range(whole.length, i -> hit(index, batch, part[whole[i]], found.get(whole[i])));
            return cut.length == 0
                    ? done
                    : LazyIterators.flatMap(
                            List.of(done, hits(index, batch, cut, limit * LIMIT_GROWTH))
                                    .iterator(),
                            hits -> hits);
        });
    }

    private Hit hit(Index index, RowBlock batch, int row, Neighbors found) {
        Neighbors near = found;
        for (int asked = spec.k() + 1; shard.keepsTies() && !Ties.isComplete(near, spec.k(), asked); ) {
            asked = Ties.widen(asked);
            near = index.search(batch.point(row, new double[batch.shape().dimensions()]), query(asked));
        }
        return new Hit(batch, row, shard.answer(batch.id(row), near));
    }

    private Query query(int most) {
        Query query = spec.radius() == Double.POSITIVE_INFINITY
                ? Query.nearest(most)
                : Query.within(spec.radius()).limit(most);
        return query.threads(threads);
    }

    /** Lays the queries out in memory that is reused, since the collector is slow to free what is off the heap. */
    private Vectors points(RowBlock batch, int[] rows) {
        RowFormat shape = batch.shape();
        long bytes = (long) rows.length * shape.pointBytes();
        if (scratch.byteSize() < bytes) {
            scratch = Arena.ofAuto().allocate(Math.max(bytes, 2 * scratch.byteSize()), Shard.CACHE_LINE);
        }
        for (int position = 0; position < rows.length; position++) {
            batch.copyPoint(rows[position], scratch, position);
        }
        return Vectors.wrap(scratch.asSlice(0, bytes), shape.dimensions(), shape.precision());
    }
}
