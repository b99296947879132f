package dev.kith.spark.internal.plan;

import dev.kith.MetricGeometry;
import dev.kith.spark.internal.block.BlockExchange;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.ShuffleBuffer;
import dev.kith.spark.internal.search.JoinSpec;
import dev.kith.spark.internal.search.QueryAnswer;
import dev.kith.spark.internal.search.ShardSearch.Hit;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Joins two sides of any size. The stored rows are shuffled once, to their regions.
 *
 * <p>A query whose bound is known at the start goes at once to all regions within it. Otherwise it goes home first,
 * learns there how far away its k-th neighbour can be, and in a second round visits the regions within that.
 */
final class PartitionedJoin {
    private final PreparedJoin join;
    private final RegionLayout layout;
    private final JavaRDD<byte[]> stored;

    PartitionedJoin(PreparedJoin join, RegionLayout layout) {
        this.join = join;
        this.layout = layout;
        this.stored = sendHome(join.stored(), layout.regions(), layout.slices());
    }

    JavaRDD<QueryAnswer> answers() {
        boolean boundsHelp = layout.regions().geometry().kind() != MetricGeometry.Kind.NONE;
        return boundsHelp && join.spec().isRanked() ? inTwoRounds() : inOneRound();
    }

    private JavaRDD<QueryAnswer> inOneRound() {
        SearchRound round = SearchRound.of(layout.slices(), layout.allQueries());
        RegionPartitions lanes = round.lanes();
        RegionTree regions = layout.regions();
        int dimensions = join.queries().shape().dimensions();
        double radius = join.spec().radius();
        JavaRDD<byte[]> queries = join.queries().route(lanes.size(), () -> {
            RegionTree.Finder finder = regions.new Finder(dimensions);
            return (block, row, shuffle) -> finder.at(block, row)
                    .within(radius, region -> block.post(row, shuffle, lanes.partition(region, block.id(row))));
        });
        JavaRDD<Hit> hits = round.run(join, stored, queries);
        return layout.slices().size() == regions.size() && regions.geometry().kind() == MetricGeometry.Kind.NONE
                ? hits.map(Hit::answer)
                : AnswerMerge.all(join, hits);
    }

    private JavaRDD<QueryAnswer> inTwoRounds() {
        SearchRound first = SearchRound.of(layout.slices(), layout.homeQueries());
        SearchRound second = SearchRound.of(layout.slices(), layout.visitingQueries());
        AnswerMerge merge = AnswerMerge.of(join);
        Sorter sorter = new Sorter(
                layout.regions(),
                layout.slices(),
                first,
                second.lanes(),
                merge,
                join.spec(),
                join.queries().shape().dimensions());
        JavaRDD<Hit> atHome = first.run(join, stored, sendHome(join.queries(), layout.regions(), first.lanes()));
        JavaRDD<byte[]> sorted =
                BlockExchange.shuffle(atHome.mapPartitionsWithIndex(sorter::sort, false), sorter.end());
        JavaRDD<byte[]> away = merge.shuffle(second.run(join, stored, sorted));
        JavaRDD<QueryAnswer> merged = range(sorted, sorter.partial(), sorter.finished())
                .zipPartitions(
                        away, (Iterator<byte[]> home, Iterator<byte[]> others) -> merge.of(List.of(home, others)));
        return range(sorted, sorter.finished(), sorter.end())
                .flatMap(QueryAnswer::unpack)
                .union(merged);
    }

    static JavaRDD<byte[]> sendHome(JoinSide side, RegionTree regions, RegionPartitions spread) {
        int dimensions = side.shape().dimensions();
        return side.route(spread.size(), () -> {
            RegionTree.Finder finder = regions.new Finder(dimensions);
            return (block, row, shuffle) -> block.post(
                    row, shuffle, spread.partition(finder.at(block, row).home(), block.id(row)));
        });
    }

    private static JavaRDD<byte[]> range(JavaRDD<byte[]> blocks, int from, int to) {
        return BlockExchange.pick(blocks, IntStream.range(from, to).toArray());
    }

    /**
     * Sorts the outcome of the first round into the three ranges of one shuffle, so that the round runs once: the lanes
     * of visitors, the buckets of partial answers, and the answers that are finished.
     */
    private record Sorter(
            RegionTree regions,
            RegionPartitions slices,
            SearchRound round,
            RegionPartitions lanes,
            AnswerMerge merge,
            JoinSpec spec,
            int dimensions)
            implements Serializable {
        int partial() {
            return lanes.size();
        }

        int finished() {
            return partial() + merge.buckets();
        }

        int end() {
            return finished() + round.tasks().size();
        }

        Iterator<Tuple2<Integer, byte[]>> sort(int number, Iterator<Hit> hits) {
            SearchRound.Task task = round.tasks().get(number);
            RegionTree.Finder finder = regions.new Finder(dimensions);
            return ShuffleBuffer.scatter(hits, end(), (hit, shuffle) -> {
                QueryAnswer answer = hit.answer();
                // Any k rows give a true bound, so only the first slice of a region forwards the query.
                int reached = task.leads()
                        ? finder.at(hit.queries(), hit.row()).within(answer.bound(spec), region -> {
                            if (region != task.region()) {
                                hit.queries().post(hit.row(), shuffle, lanes.partition(region, answer.query()));
                            }
                        })
                        : 0;
                boolean isFinished = reached == 1 && slices.count(task.region()) == 1;
                answer.post(shuffle, isFinished ? finished() + number : partial() + merge.bucket(answer));
            });
        }
    }
}
