package dev.kith.spark.internal.plan;

import dev.kith.spark.internal.block.LazyIterators;
import dev.kith.spark.internal.block.RowFormat;
import dev.kith.spark.internal.search.JoinSpec;
import dev.kith.spark.internal.search.QueryAnswer;
import dev.kith.spark.internal.search.Shard;
import dev.kith.spark.internal.search.ShardSearch;
import org.apache.spark.api.java.JavaRDD;

/** The plans that copy a small side to the other, which stays where it is. */
public final class BroadcastJoins {
    private BroadcastJoins() {}

    /** Each executor indexes all stored rows, so a task's answers are final. */
    public static JavaRDD<QueryAnswer> stored(PreparedJoin join) {
        BroadcastSide stored = new BroadcastSide(join.stored());
        RowFormat shape = join.queries().shape();
        JoinSpec spec = join.spec();
        int cores = join.budget().executorCores();
        int executors = Math.max(1, join.budget().tasks() / cores);
        long expected = Math.ceilDiv(join.queries().size(), executors);
        return join.queries()
                .balanced(join.budget().tasks())
                .mapPartitions(queries -> stored.search(spec, expected, cores).hits(shape, queries))
                .map(ShardSearch.Hit::answer);
    }

    /** Each task indexes its stored rows a block at a time, and searches each block for all queries. */
    public static JavaRDD<QueryAnswer> queries(PreparedJoin join) {
        BroadcastSide queries = new BroadcastSide(join.queries());
        RowFormat shape = join.stored().shape();
        JoinSpec spec = join.spec();
        long expected = join.queries().size();
        long blockBytes = join.budget().blockBytes();
        JavaRDD<ShardSearch.Hit> hits = join.stored()
                .balanced(join.budget().tasks())
                .coalesce(join.budget().parts(join.stored().bytes()))
                .mapPartitions(stored -> LazyIterators.flatMap(
                        LazyIterators.runs(stored, block -> block.length, blockBytes),
                        rows -> new ShardSearch(new Shard(shape, rows, spec, expected, ShardSearch.threads()))
                                .hits(queries.shape(), queries.iterator())));
        return AnswerMerge.all(join, hits);
    }
}
