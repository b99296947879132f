package dev.kith.spark.plan;

import dev.kith.spark.block.Lazily;
import dev.kith.spark.block.Shape;
import dev.kith.spark.search.Answer;
import dev.kith.spark.search.Ask;
import dev.kith.spark.search.Search;
import dev.kith.spark.search.Shard;
import org.apache.spark.api.java.JavaRDD;

/** The plans that copy a small side to the other, which stays where it is. */
public final class Broadcasts {
    private Broadcasts() {}

    /** Each executor indexes all stored rows, so a task's answers are final. */
    public static JavaRDD<Answer> stored(Join join) {
        Replica stored = new Replica(join.stored());
        Shape shape = join.queries().shape();
        Ask ask = join.ask();
        int cores = join.budget().executorCores();
        int executors = Math.max(1, join.budget().tasks() / cores);
        long expected = Math.ceilDiv(join.queries().size(), executors);
        return join.queries()
                .balanced(join.budget().tasks())
                .mapPartitions(queries -> stored.search(ask, expected, cores).hits(shape, queries))
                .map(Search.Hit::answer);
    }

    /** Each task indexes its stored rows a block at a time, and searches each block for all queries. */
    public static JavaRDD<Answer> queries(Join join) {
        Replica queries = new Replica(join.queries());
        Shape shape = join.stored().shape();
        Ask ask = join.ask();
        long expected = join.queries().size();
        long blockBytes = join.budget().blockBytes();
        JavaRDD<Search.Hit> hits = join.stored()
                .balanced(join.budget().tasks())
                .coalesce(join.budget().parts(join.stored().bytes()))
                .mapPartitions(stored -> Lazily.flatMap(
                        Lazily.runs(stored, block -> block.length, blockBytes),
                        rows -> new Search(new Shard(shape, rows, ask, expected, Search.threads()))
                                .hits(queries.shape(), queries.iterator())));
        return Merge.all(join, hits);
    }
}
