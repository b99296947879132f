package dev.kith.spark.plan;

import dev.kith.spark.block.Exchange;
import dev.kith.spark.block.Outbox;
import dev.kith.spark.block.Side;
import dev.kith.spark.search.Answer;
import dev.kith.spark.search.Ask;
import dev.kith.spark.search.Search.Hit;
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
final class Partitioned {
    private final Join join;
    private final Layout layout;
    private final JavaRDD<byte[]> stored;

    Partitioned(Join join, Layout layout) {
        this.join = join;
        this.layout = layout;
        this.stored = sendHome(join.stored(), layout.regions(), layout.slices());
    }

    JavaRDD<Answer> answers() {
        boolean boundsHelp = layout.regions().geometry().kind() != Geometry.Kind.NONE;
        return boundsHelp && join.ask().isRanked() ? inTwoRounds() : inOneRound();
    }

    private JavaRDD<Answer> inOneRound() {
        Round round = Round.of(layout.slices(), layout.arrivals());
        Spread lanes = round.lanes();
        Regions regions = layout.regions();
        int dimensions = join.queries().shape().dimensions();
        double radius = join.ask().radius();
        JavaRDD<byte[]> queries = join.queries().route(lanes.size(), () -> {
            Regions.Finder finder = regions.new Finder(dimensions);
            return (block, row, outbox) -> finder.at(block, row)
                    .within(radius, region -> block.post(row, outbox, lanes.partition(region, block.id(row))));
        });
        JavaRDD<Hit> hits = round.run(join, stored, queries);
        return layout.slices().size() == regions.size() && regions.geometry().kind() == Geometry.Kind.NONE
                ? hits.map(Hit::answer)
                : Merge.all(join, hits);
    }

    private JavaRDD<Answer> inTwoRounds() {
        Round first = Round.of(layout.slices(), layout.residents());
        Round second = Round.of(layout.slices(), layout.visitors());
        Merge merge = Merge.of(join);
        Sorter sorter = new Sorter(
                layout.regions(),
                layout.slices(),
                first,
                second.lanes(),
                merge,
                join.ask(),
                join.queries().shape().dimensions());
        JavaRDD<Hit> atHome = first.run(join, stored, sendHome(join.queries(), layout.regions(), first.lanes()));
        JavaRDD<byte[]> sorted = Exchange.shuffle(atHome.mapPartitionsWithIndex(sorter::sort, false), sorter.end());
        JavaRDD<byte[]> away = merge.shuffle(second.run(join, stored, sorted));
        JavaRDD<Answer> merged = range(sorted, sorter.partial(), sorter.finished())
                .zipPartitions(
                        away, (Iterator<byte[]> home, Iterator<byte[]> others) -> merge.of(List.of(home, others)));
        return range(sorted, sorter.finished(), sorter.end())
                .flatMap(Answer::unpack)
                .union(merged);
    }

    static JavaRDD<byte[]> sendHome(Side side, Regions regions, Spread spread) {
        int dimensions = side.shape().dimensions();
        return side.route(spread.size(), () -> {
            Regions.Finder finder = regions.new Finder(dimensions);
            return (block, row, outbox) -> block.post(
                    row, outbox, spread.partition(finder.at(block, row).home(), block.id(row)));
        });
    }

    private static JavaRDD<byte[]> range(JavaRDD<byte[]> blocks, int from, int to) {
        return Exchange.pick(blocks, IntStream.range(from, to).toArray());
    }

    /**
     * Sorts the outcome of the first round into the three ranges of one shuffle, so that the round runs once: the lanes
     * of visitors, the buckets of partial answers, and the answers that are finished.
     */
    private record Sorter(
            Regions regions, Spread slices, Round round, Spread lanes, Merge merge, Ask ask, int dimensions)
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
            Round.Task task = round.tasks().get(number);
            Regions.Finder finder = regions.new Finder(dimensions);
            return Outbox.scatter(hits, end(), (hit, outbox) -> {
                Answer answer = hit.answer();
                // Any k rows give a true bound, so one slice speaks for its region.
                int reached = task.leads()
                        ? finder.at(hit.queries(), hit.row()).within(answer.bound(ask), region -> {
                            if (region != task.region()) {
                                hit.queries().post(hit.row(), outbox, lanes.partition(region, answer.query()));
                            }
                        })
                        : 0;
                boolean isFinished = reached == 1 && slices.count(task.region()) == 1;
                answer.post(outbox, isFinished ? finished() + number : partial() + merge.bucket(answer));
            });
        }
    }
}
