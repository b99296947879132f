package dev.kith.spark.internal.plan;

import dev.kith.MetricGeometry;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.search.JoinSpec;
import dev.kith.spark.internal.search.QueryAnswer;
import dev.kith.spark.internal.search.Shard;
import dev.kith.spark.internal.search.ShardSearch;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Lays a partitioned join out from samples of its sides. A poor sample costs time, and never makes an answer wrong. */
public final class JoinSample {
    private static final int ROWS_PER_TASK = 2_000;
    private static final int MIN_ROWS_PER_TASK = 32;
    private static final int SAMPLE_NUMBERS = 1 << 21;
    private static final int ROWS_PER_QUERY = 4;
    private static final int MIN_QUERIES_PER_TASK = 32;
    private static final int MIN_QUERIES = 256;

    /** Cutting space takes a second round, which pays if it leaves at most this share of the extra searches. */
    private static final double WORTHWHILE_SHARE = 0.6;

    private final PreparedJoin join;
    private final RegionLayout byBlocks;
    private final RegionLayout bySpace;

    public JoinSample(PreparedJoin join) {
        this.join = join;
        JoinSide side = join.stored();
        int tasks = (int) Math.min(side.size(), join.budget().parts(side.bytes()));
        int affordable = SAMPLE_NUMBERS / side.shape().dimensions() / tasks;
        long perTask = Math.clamp(affordable, MIN_ROWS_PER_TASK, ROWS_PER_TASK);
        List<byte[]> stored = side.sample(tasks * perTask);
        RowBlock rows = RowBlock.of(side.shape(), stored);
        RowBlock queries = RowBlock.of(
                join.queries().shape(),
                join.queries().sample(MIN_QUERIES + tasks * Math.max(MIN_QUERIES_PER_TASK, perTask / ROWS_PER_QUERY)));
        double[] bounds = bounds(stored, (double) rows.size() / side.size(), queries);
        double rowsPerTask = Math.max(1, (double) rows.size() / tasks);
        this.byBlocks = layOut(MetricGeometry.NONE, rows, rowsPerTask, queries, bounds);
        this.bySpace = layOut(join.spec().metric().geometry(), rows, rowsPerTask, queries, bounds);
    }

    /** Whether bounds rule out enough rows to make up for a second round. */
    public boolean favoursSpace() {
        return bySpace.extraSearches() < WORTHWHILE_SHARE * byBlocks.extraSearches();
    }

    /** Sends each query to the regions that its bound cannot exclude. */
    public JavaRDD<QueryAnswer> joinBySpace() {
        return new PartitionedJoin(join, bySpace).answers();
    }

    /** Sends each query to all rows of its group. */
    public JavaRDD<QueryAnswer> joinByBlocks() {
        return new PartitionedJoin(join, byBlocks).answers();
    }

    RegionLayout bySpace() {
        return bySpace;
    }

    /** Estimates each query's k-th distance, mostly from above, by the rank that it would have in the sample. */
    private double[] bounds(List<byte[]> stored, double share, RowBlock queries) {
        JoinSpec spec = join.spec();
        double[] bounds = new double[queries.size()];
        Arrays.fill(bounds, spec.radius());
        if (spec.isRanked()) {
            JoinSpec scaled = new JoinSpec(
                    (int) Math.max(1, Math.ceil(spec.k() * share)), spec.radius(), spec.metricName(), 1, spec.self());
            new ShardSearch(new Shard(join.stored().shape(), stored, scaled, queries.size(), 1))
                    .hits(queries)
                    .forEachRemaining(hit -> bounds[hit.row()] = hit.answer().bound(scaled));
        }
        return bounds;
    }

    private RegionLayout layOut(
            MetricGeometry geometry, RowBlock rows, double rowsPerTask, RowBlock queries, double[] bounds) {
        RegionTree regions = RegionSplitter.cut(rows, geometry, rowsPerTask);
        RegionPartitions slices = RegionPartitions.of(Arrays.stream(regions.sampled())
                .map(size -> RegionSplitter.tasks(size, rowsPerTask))
                .toArray());
        double[] homeQueries = new double[regions.size()];
        double[] visitingQueries = new double[regions.size()];
        double weight = (double) join.queries().size() / queries.size();
        RegionTree.Finder finder = regions.new Finder(rows.shape().dimensions());
        for (int row = 0; row < queries.size(); row++) {
            int home = finder.at(queries, row).home();
            finder.within(bounds[row], region -> (region == home ? homeQueries : visitingQueries)[region] += weight);
        }
        return new RegionLayout(regions, slices, homeQueries, visitingQueries);
    }
}
