package dev.kith.spark.internal.plan;

import dev.kith.spark.internal.block.BlockExchange;
import dev.kith.spark.internal.block.RowFormat;
import dev.kith.spark.internal.search.JoinSpec;
import dev.kith.spark.internal.search.Shard;
import dev.kith.spark.internal.search.ShardSearch;
import dev.kith.spark.internal.search.ShardSearch.Hit;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * One round of searches. A region's stored rows lie in slices and its queries in lanes, and there is a task for each
 * slice and lane. This splits a hot spot of rows or of queries over several tasks.
 */
record SearchRound(RegionPartitions lanes, List<Task> tasks) implements Serializable {
    /**
     * @param slice the partition of stored rows
     * @param lane the partition of queries
     * @param leads whether the slice is its region's first
     */
    record Task(int region, int slice, int lane, boolean leads, long expectedQueries) implements Serializable {}

    /** Gives more lanes to the regions that expect a multiple of their share of queries. Each lane builds an index. */
    static SearchRound of(RegionPartitions slices, double[] queries) {
        double searches = IntStream.range(0, queries.length)
                .mapToDouble(region -> queries[region] * slices.count(region))
                .sum();
        double fairShare = Math.max(1, searches / slices.size());
        RegionPartitions lanes = RegionPartitions.of(IntStream.range(0, queries.length)
                .map(region -> (int) Math.max(1, queries[region] / fairShare))
                .toArray());
        List<Task> tasks = new ArrayList<>();
        for (int region = 0; region < queries.length; region++) {
            long expected = 1 + (long) (queries[region] / lanes.count(region));
            for (int slice = 0; slice < slices.count(region); slice++) {
                for (int lane = 0; lane < lanes.count(region); lane++) {
                    tasks.add(new Task(
                            region,
                            slices.starts()[region] + slice,
                            lanes.starts()[region] + lane,
                            slice == 0,
                            expected));
                }
            }
        }
        return new SearchRound(lanes, tasks);
    }

    /** Runs the searches, with a partition for each task. */
    JavaRDD<Hit> run(PreparedJoin join, JavaRDD<byte[]> stored, JavaRDD<byte[]> queries) {
        RowFormat storedShape = join.stored().shape();
        RowFormat queryShape = join.queries().shape();
        JoinSpec spec = join.spec();
        return BlockExchange.pick(stored, tasks.stream().mapToInt(Task::slice).toArray())
                .zipPartitions(
                        BlockExchange.pick(
                                queries, tasks.stream().mapToInt(Task::lane).toArray()),
                        (Iterator<byte[]> slice, Iterator<byte[]> lane) ->
                                List.of(new Tuple2<>(slice, lane)).iterator())
                .mapPartitionsWithIndex(
                        (task, pair) -> {
                            Tuple2<Iterator<byte[]>, Iterator<byte[]>> streams = pair.next();
                            if (!streams._2().hasNext()) {
                                return Collections.emptyIterator();
                            }
                            List<byte[]> rows = new ArrayList<>();
                            streams._1().forEachRemaining(rows::add);
                            long expected = tasks.get(task).expectedQueries();
                            return new ShardSearch(new Shard(storedShape, rows, spec, expected, ShardSearch.threads()))
                                    .hits(queryShape, streams._2());
                        },
                        false);
    }
}
