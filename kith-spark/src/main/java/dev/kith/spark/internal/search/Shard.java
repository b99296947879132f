package dev.kith.spark.internal.search;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.RowFormat;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows that one task searches, with an index for each group that is asked for. Tasks may share one.
 *
 * <p>A task that is run again must give the same answers, since they decide where a query goes next, and later tasks
 * may have read either attempt. A shuffle delivers blocks in no fixed order, so an approximate index is built on rows
 * sorted by id, and without regard to which queries came first.
 */
public final class Shard {
    /** A smaller group's index is built anew for each batch: that is quick, and millions of them would fill the heap. */
    private static final int ROWS_WORTH_KEEPING = 256;

    /** The least number of queries to plan an approximate index for, since an estimate from a sample may be too low. */
    private static final int UNFORESEEN_QUERIES = 1_000;

    static final int CACHE_LINE = 64;

    private final JoinSpec spec;
    private final Metric metric;
    private final long expectedQueries;
    private final int threads;
    private final Vectors points;
    private final long[] ids;
    private final GroupOrder order;
    private final @Nullable LabelledPoints labels;
    private final Map<Integer, Index> indexes = new ConcurrentHashMap<>();

    /** Copies the rows off the heap, group by group. {@code threads} build each index. */
    public Shard(RowFormat shape, List<byte[]> packed, JoinSpec spec, long expectedQueries, int threads) {
        this.spec = spec;
        this.metric = spec.metric();
        this.expectedQueries = expectedQueries;
        this.threads = threads;
        List<RowBlock> arrived =
                packed.stream().map(bytes -> new RowBlock(shape, bytes)).toList();
        List<RowBlock> blocks = spec.isExact() ? arrived : List.of(RowBlock.byId(shape, arrived));
        GroupOrder rows = GroupOrder.of(blocks);
        long[] rowIds = new long[rows.size()];
        double[] rowLabels = new double[shape.labelled() ? rows.size() : 0];
        MemorySegment table = Arena.ofAuto().allocate((long) rows.size() * shape.pointBytes(), CACHE_LINE);
        rows.sort(blocks, (block, row, position) -> {
            rowIds[position] = block.id(row);
            block.copyPoint(row, table, position);
            if (shape.labelled()) {
                rowLabels[position] = block.label(row);
            }
        });
        // Labelled rows have no groups.
        this.labels =
                shape.labelled() ? new LabelledPoints(table, shape.pointBytes(), rowLabels, spec.regression()) : null;
        this.order = labels == null ? rows : GroupOrder.single(labels.points());
        this.ids =
                labels == null ? rowIds : LongStream.range(0, labels.points()).toArray();
        this.points = Vectors.wrap(table, shape.dimensions(), shape.precision()).slice(0, ids.length);
    }

    /** Whether answers keep every row that ties with the k-th. */
    boolean keepsTies() {
        return labels != null;
    }

    public JoinSpec spec() {
        return spec;
    }

    /** The index of a group's rows, which is empty if none are here. */
    Index index(int group, int queries) {
        int run = order.run(group);
        int from = run < 0 ? 0 : order.starts()[run];
        int to = run < 0 ? 0 : order.starts()[run + 1];
        if (to - from < ROWS_WORTH_KEEPING) {
            return build(group, from, to, queries);
        }
        long share = (long) ((double) expectedQueries * (to - from) / ids.length);
        long likely = Math.max(share, spec.isExact() ? queries : UNFORESEEN_QUERIES);
        return indexes.computeIfAbsent(group, _ -> build(group, from, to, likely));
    }

    QueryAnswer answer(long query, Neighbors found) {
        return labels != null
                ? labels.answer(query, found, spec.k())
                : new QueryAnswer(query, spec.self() ? found.without(query, spec.k()) : found);
    }

    private Index build(int group, int from, int to, long queries) {
        Index.Builder builder = Index.builder().metric(metric).threads(threads).expectedQueries(queries);
        if (!spec.isExact()) {
            builder.targetRecall(spec.recall());
        }
        QuerySample sample = spec.sample();
        Vectors calibration = sample == null || to - from < ROWS_WORTH_KEEPING ? null : sample.points(group);
        if (calibration != null && calibration.size() > 0) {
            builder.sampleQueries(calibration);
        }
        return builder.build(points.slice(from, to), to - from == ids.length ? ids : Arrays.copyOfRange(ids, from, to));
    }
}
