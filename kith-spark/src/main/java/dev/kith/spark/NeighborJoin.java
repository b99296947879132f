package dev.kith.spark;

import dev.kith.Metric;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.ValueDictionary;
import dev.kith.spark.internal.plan.JoinBudget;
import dev.kith.spark.internal.plan.PreparedJoin;
import dev.kith.spark.internal.search.JoinSpec;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Finds the neighbours of each row of one DataFrame among the rows of another.
 *
 * {@snippet :
 * Dataset<Row> pairs = NeighborJoin.nearest(10).metric(Metric.COSINE).join(queries, documents);
 * }
 *
 * <p>The result has a row for each query and neighbour, in no order, with the columns {@code query}, {@code rank} (from
 * 1), {@code id} and {@code distance}. A radius without a limit gives no {@code rank}. Ties go to the smaller id.
 *
 * <p>A join reads and checks its inputs when it is called, and searches when its result is used.
 */
public final class NeighborJoin {
    private final double radius;
    private int k;
    private Metric metric = Metric.EUCLIDEAN;
    private double recall = 1;
    private String id = "id";
    private String features = "features";
    private @Nullable String queryId;
    private @Nullable String queryFeatures;
    private @Nullable String group;
    private Plan plan = Plan.AUTO;
    private int partitions;
    private long blockBytes;

    private NeighborJoin(int k, double radius) {
        this.k = k;
        this.radius = radius;
    }

    /** The k nearest rows, or all rows if there are fewer. */
    public static NeighborJoin nearest(int k) {
        return within(Double.POSITIVE_INFINITY).limit(k);
    }

    /** All rows at or within a distance. */
    public static NeighborJoin within(double radius) {
        require(!Double.isNaN(radius), "the radius is not a number");
        return new NeighborJoin(JoinSpec.ALL, radius);
    }

    /** At most the k nearest of these rows, as in {@code NeighborJoin.within(2.5).limit(10)}. */
    public NeighborJoin limit(int k) {
        require(k >= 1, "k must be at least 1, not " + k);
        this.k = Math.min(k, JoinSpec.ALL - 1);
        return this;
    }

    /** How distances are measured, by any built-in metric but Gower and Mahalanobis. The default is Euclidean. */
    public NeighborJoin metric(Metric metric) {
        JoinSpec.nameOf(metric);
        this.metric = metric;
        return this;
    }

    /** Trades accuracy for speed: the share of the true neighbours to find. The default, 1, is exact. */
    public NeighborJoin targetRecall(double recall) {
        require(recall > 0 && recall <= 1, "the target recall must be above 0 and at most 1, not " + recall);
        this.recall = recall;
        return this;
    }

    /** The column of unique ids, of any type that can be sorted. Whole numbers are fastest. The default is "id". */
    public NeighborJoin id(String column) {
        this.id = column;
        return this;
    }

    /** The column of arrays of numbers, or of ML vectors. The default is "features". */
    public NeighborJoin features(String column) {
        this.features = column;
        return this;
    }

    /** The queries' column of ids, if it is not named like the stored rows'. */
    public NeighborJoin queryId(String column) {
        this.queryId = column;
        return this;
    }

    /** The queries' column of features, if it is not named like the stored rows'. */
    public NeighborJoin queryFeatures(String column) {
        this.queryFeatures = column;
        return this;
    }

    /** Confines neighbours to the rows with the query's value in this column. Nulls form one group. */
    public NeighborJoin group(String column) {
        this.group = column;
        return this;
    }

    /** Overrules the choice of plan. */
    public NeighborJoin plan(Plan plan) {
        this.plan = plan;
        return this;
    }

    /** The fewest parts into which the work is divided. The default is Spark's default parallelism. */
    public NeighborJoin partitions(int partitions) {
        require(partitions >= 1, "partitions must be at least 1, not " + partitions);
        this.partitions = partitions;
        return this;
    }

    /**
     * About how many bytes of stored rows one task holds, which is also the most that is broadcast. The default is an
     * eighth of a core's share of the executor's heap, up to 128 MiB.
     */
    public NeighborJoin blockBytes(long bytes) {
        require(
                bytes >= 1 && bytes <= JoinBudget.MAX_BLOCK_BYTES,
                "a block holds from 1 to " + JoinBudget.MAX_BLOCK_BYTES + " bytes, not " + bytes);
        this.blockBytes = bytes;
        return this;
    }

    /**
     * Each query's neighbours among the stored rows.
     *
     * @throws IllegalArgumentException naming a row whose id is repeated, or whose features are null, not finite or of
     *     another length
     */
    public Dataset<Row> join(Dataset<?> queries, Dataset<?> stored) {
        JoinInput rows = JoinInput.grouped(stored, id, features, group);
        JoinInput asking = JoinInput.grouped(
                queries,
                Objects.requireNonNullElse(queryId, id),
                Objects.requireNonNullElse(queryFeatures, features),
                group);
        ValueDictionary groups = group == null ? null : rows.groups();
        JoinSide storedSide = JoinSide.read(rows.source("stored row with id", groups), metric);
        JoinSide querySide = JoinSide.read(asking.source("query with id", groups), metric, storedSide);
        return rows.restore(
                asking.restore(pairs(stored, querySide, storedSide, false), NeighborPairs.QUERY), NeighborPairs.ID);
    }

    /** Each row's neighbours among the other rows. A duplicate with another id is a neighbour at distance 0. */
    public Dataset<Row> selfJoin(Dataset<?> rows) {
        JoinInput input = JoinInput.grouped(rows, id, features, group);
        JoinSide side = JoinSide.read(input.source("row with id", group == null ? null : input.groups()), metric);
        return input.restore(input.restore(pairs(rows, side, side, true), NeighborPairs.QUERY), NeighborPairs.ID);
    }

    private Dataset<Row> pairs(Dataset<?> origin, JoinSide queries, JoinSide stored, boolean self) {
        JoinSpec spec = new JoinSpec(k, radius, metric.toString(), recall, self).calibratedOn(() -> queries);
        JoinBudget budget = JoinBudget.of(stored.blocks().context(), blockBytes, partitions);
        Dataset<Row> pairs = NeighborPairs.of(
                origin.sparkSession(), new JoinPlanner(new PreparedJoin(queries, stored, spec, budget)).run(plan));
        return spec.isRanked() ? pairs : pairs.drop(NeighborPairs.RANK);
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
