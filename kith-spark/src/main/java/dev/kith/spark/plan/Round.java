package dev.kith.spark.plan;

import dev.kith.spark.block.Exchange;
import dev.kith.spark.block.Shape;
import dev.kith.spark.search.Ask;
import dev.kith.spark.search.Search;
import dev.kith.spark.search.Search.Hit;
import dev.kith.spark.search.Shard;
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
 * slice and lane. So neither many rows nor many queries in one place pile up in one task.
 */
record Round(Spread lanes, List<Task> tasks) implements Serializable {
    /**
     * @param slice the partition of stored rows
     * @param lane the partition of queries
     * @param leads whether the slice is its region's first
     */
    record Task(int region, int slice, int lane, boolean leads, long expectedQueries) implements Serializable {}

    /** Gives more lanes to the regions that expect a multiple of their share of queries. Each lane builds an index. */
    static Round of(Spread slices, double[] queries) {
        double searches = IntStream.range(0, queries.length)
                .mapToDouble(region -> queries[region] * slices.count(region))
                .sum();
        double fairShare = Math.max(1, searches / slices.size());
        Spread lanes = Spread.of(IntStream.range(0, queries.length)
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
        return new Round(lanes, tasks);
    }

    /** Runs the searches, with a partition for each task. */
    JavaRDD<Hit> run(Join join, JavaRDD<byte[]> stored, JavaRDD<byte[]> queries) {
        Shape storedShape = join.stored().shape();
        Shape queryShape = join.queries().shape();
        Ask ask = join.ask();
        return Exchange.pick(stored, tasks.stream().mapToInt(Task::slice).toArray())
                .zipPartitions(
                        Exchange.pick(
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
                            return new Search(new Shard(storedShape, rows, ask, expected, Search.threads()))
                                    .hits(queryShape, streams._2());
                        },
                        false);
    }
}
