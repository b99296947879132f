package dev.kith.spark.plan;

import dev.kith.spark.block.Block;
import dev.kith.spark.block.Side;
import dev.kith.spark.search.Answer;
import dev.kith.spark.search.Ask;
import dev.kith.spark.search.Search;
import dev.kith.spark.search.Shard;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Lays a partitioned join out from samples of its sides. A poor sample costs time, and never makes an answer wrong. */
public final class Survey {
    private static final int ROWS_PER_TASK = 2_000;
    private static final int FEWEST_ROWS_PER_TASK = 32;
    private static final int SAMPLE_NUMBERS = 1 << 21;
    private static final int ROWS_PER_QUERY = 4;
    private static final int FEWEST_QUERIES_PER_TASK = 32;
    private static final int FEWEST_QUERIES = 256;

    /** Cutting space takes a second round, which pays if it leaves at most this share of the extra searches. */
    private static final double WORTHWHILE_SHARE = 0.6;

    private final Join join;
    private final Layout byBlocks;
    private final Layout bySpace;

    public Survey(Join join) {
        this.join = join;
        Side side = join.stored();
        int tasks = (int) Math.min(side.size(), join.budget().parts(side.bytes()));
        int affordable = SAMPLE_NUMBERS / side.shape().dimensions() / tasks;
        long perTask = Math.clamp(affordable, FEWEST_ROWS_PER_TASK, ROWS_PER_TASK);
        List<byte[]> stored = side.sample(tasks * perTask);
        Block rows = Block.of(side.shape(), stored);
        Block queries = Block.of(
                join.queries().shape(),
                join.queries()
                        .sample(FEWEST_QUERIES + tasks * Math.max(FEWEST_QUERIES_PER_TASK, perTask / ROWS_PER_QUERY)));
        double[] bounds = bounds(stored, (double) rows.size() / side.size(), queries);
        double rowsPerTask = Math.max(1, (double) rows.size() / tasks);
        this.byBlocks = layOut(Geometry.NONE, rows, rowsPerTask, queries, bounds);
        this.bySpace = layOut(Geometry.of(join.ask().metric()), rows, rowsPerTask, queries, bounds);
    }

    /** Whether bounds rule out enough rows to make up for a second round. */
    public boolean favoursSpace() {
        return bySpace.extraSearches() < WORTHWHILE_SHARE * byBlocks.extraSearches();
    }

    /** Sends each query to the regions that its bound cannot exclude. */
    public JavaRDD<Answer> joinBySpace() {
        return new Partitioned(join, bySpace).answers();
    }

    /** Sends each query to all rows of its group. */
    public JavaRDD<Answer> joinByBlocks() {
        return new Partitioned(join, byBlocks).answers();
    }

    Layout bySpace() {
        return bySpace;
    }

    /** Estimates each query's k-th distance, mostly from above, by the rank that it would have in the sample. */
    private double[] bounds(List<byte[]> stored, double share, Block queries) {
        Ask ask = join.ask();
        double[] bounds = new double[queries.size()];
        Arrays.fill(bounds, ask.radius());
        if (ask.isRanked()) {
            Ask scaled = new Ask(
                    (int) Math.max(1, Math.ceil(ask.k() * share)), ask.radius(), ask.metricName(), 1, ask.self());
            new Search(new Shard(join.stored().shape(), stored, scaled, queries.size(), 1))
                    .hits(queries)
                    .forEachRemaining(hit -> bounds[hit.row()] = hit.answer().bound(scaled));
        }
        return bounds;
    }

    private Layout layOut(Geometry geometry, Block rows, double rowsPerTask, Block queries, double[] bounds) {
        Regions regions = Cutter.cut(rows, geometry, rowsPerTask);
        Spread slices = Spread.of(Arrays.stream(regions.sampled())
                .map(size -> Cutter.tasks(size, rowsPerTask))
                .toArray());
        double[] residents = new double[regions.size()];
        double[] visitors = new double[regions.size()];
        double weight = (double) join.queries().size() / queries.size();
        Regions.Finder finder = regions.new Finder(rows.shape().dimensions());
        for (int row = 0; row < queries.size(); row++) {
            int home = finder.at(queries, row).home();
            finder.within(bounds[row], region -> (region == home ? residents : visitors)[region] += weight);
        }
        return new Layout(regions, slices, residents, visitors);
    }
}
