package dev.kith.spark.internal.block;

import dev.kith.Metric;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import scala.Tuple2;

/**
 * One side of a join, read once: checked, packed, counted and kept on the executors' disks.
 *
 * @param counts the rows in each partition
 */
public record JoinSide(JavaRDD<byte[]> blocks, RowFormat shape, long[] counts) implements Serializable {
    /** Fewer rows than this are not worth a task of their own. */
    private static final int ROWS_PER_TASK = 64;

    /** How far above an even share the largest partition may be before the rows are dealt out again. */
    private static final double TOLERATED_SKEW = 1.25;

    /** Not the seed of {@link BlockExchange#bucket}, so that a sample is not one bucket. */
    private static final long SAMPLE_SEED = 1;

    /** Says where rows go. Each task has its own. */
    public interface Router {
        void route(RowBlock block, int row, ShuffleBuffer shuffle);
    }

    /** Makes a task's router. */
    public interface Routers extends Supplier<Router>, Serializable {}

    /** Reads rows that must all be as long as the first. */
    public static JoinSide read(SourceColumns source, Metric metric) {
        JavaRDD<InternalRow> rows = InternalRows.rows(source.select());
        RowPacker open = source.packer(metric);
        List<Tuple2<Integer, String>> first =
                BadRowException.surface(() -> rows.map(open::measure).take(1));
        return first.isEmpty()
                ? new JoinSide(rows.map(_ -> new byte[0]), open.shape(), new long[0])
                : read(
                        source,
                        rows,
                        open.expecting(first.getFirst()._1(), first.getFirst()._2()));
    }

    /** Reads queries, which must be as long as the stored rows if there are any. */
    public static JoinSide read(SourceColumns source, Metric metric, JoinSide stored) {
        return stored.size() == 0
                ? read(source, metric)
                : read(source, InternalRows.rows(source.select()), stored.packer(source, metric));
    }

    /** A packer for queries of these rows. */
    public RowPacker packer(SourceColumns queries, Metric metric) {
        return queries.packer(metric).expecting(shape.dimensions(), "the stored rows have");
    }

    private static JoinSide read(SourceColumns source, JavaRDD<InternalRow> rows, RowPacker packer) {
        RowFormat shape = packer.shape();
        JavaRDD<byte[]> blocks = BlockExchange.keep(rows.mapPartitions(part -> ShuffleBuffer.scatter(
                        part, 1, (row, shuffle) -> packer.pack(row, shuffle.room(0, shape.rowBytes()))))
                .map(Tuple2::_2));
        List<IdSummary> ids = BadRowException.surface(() -> IdSummary.of(shape, blocks));
        JoinSide side = new JoinSide(
                blocks, shape, ids.stream().mapToLong(IdSummary::count).toArray());
        OptionalLong repeated = IdSummary.repeated(side, ids);
        if (repeated.isPresent()) {
            Object name = source.frame()
                    .where(source.id().equalTo(repeated.getAsLong()))
                    .select(source.name())
                    .first()
                    .get(0);
            throw new IllegalArgumentException("there is more than one " + source.noun() + " " + name);
        }
        return side;
    }

    public long size() {
        return Arrays.stream(counts).sum();
    }

    public long bytes() {
        return size() * shape.rowBytes();
    }

    /** Shuffles the rows to wherever a router posts them. */
    public JavaRDD<byte[]> route(int partitions, Routers routers) {
        RowFormat shape = this.shape;
        return BlockExchange.shuffle(
                blocks.mapPartitions(part -> scatter(shape, part, partitions, routers.get())), partitions);
    }

    /** The blocks in partitions that keep a number of tasks about equally busy. */
    public JavaRDD<byte[]> balanced(int tasks) {
        int wanted = Math.clamp(size() / ROWS_PER_TASK, 1, tasks);
        if (Arrays.stream(counts).max().orElse(0) <= TOLERATED_SKEW * size() / wanted) {
            return blocks;
        }
        return route(
                wanted,
                () -> (block, row, shuffle) -> block.post(row, shuffle, BlockExchange.bucket(block.id(row), wanted)));
    }

    /** About a number of rows. Their ids choose them, so the sample does not depend on the partitions. */
    public List<byte[]> sample(long rows) {
        RowFormat shape = this.shape;
        double share = (double) rows / size();
        return blocks.mapPartitions(part -> scatter(shape, part, 1, (block, row, shuffle) -> {
                    if ((XXH64.hashLong(block.id(row), SAMPLE_SEED) >>> 1) <= share * Long.MAX_VALUE) {
                        block.post(row, shuffle, 0);
                    }
                }))
                .map(Tuple2::_2)
                .collect();
    }

    private static Iterator<Tuple2<Integer, byte[]>> scatter(
            RowFormat shape, Iterator<byte[]> blocks, int partitions, Router router) {
        return ShuffleBuffer.scatter(blocks, partitions, (bytes, shuffle) -> {
            RowBlock block = new RowBlock(shape, bytes);
            for (int row = 0, size = block.size(); row < size; row++) {
                router.route(block, row, shuffle);
            }
        });
    }
}
