package dev.kith.spark;

import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.plan.BroadcastJoins;
import dev.kith.spark.internal.plan.JoinSample;
import dev.kith.spark.internal.plan.PreparedJoin;
import dev.kith.spark.internal.search.QueryAnswer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses the plan of a join, and carries it out. */
final class JoinPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(JoinPlanner.class);

    /** Indexing so few bytes on every executor takes less time than one more stage. */
    private static final long TRIVIAL_BYTES = 1 << 20;

    private final PreparedJoin join;
    private @Nullable JoinSample sample;

    JoinPlanner(PreparedJoin join) {
        this.join = join;
    }

    JavaRDD<QueryAnswer> run(Plan plan) {
        if (join.queries().size() == 0 || join.stored().size() == 0) {
            return JavaSparkContext.fromSparkContext(join.stored().blocks().context())
                    .emptyRDD();
        }
        return switch (plan) {
            case AUTO -> {
                Plan chosen = choose();
                LOG.info(
                        "Joining {} queries with {} stored rows by the plan {}",
                        join.queries().size(),
                        join.stored().size(),
                        chosen);
                yield run(chosen);
            }
            case BROADCAST_STORED -> BroadcastJoins.stored(join);
            case BROADCAST_QUERIES -> BroadcastJoins.queries(join);
            case SPACE -> sample().joinBySpace();
            case BLOCKS -> sample().joinByBlocks();
        };
    }

    Plan choose() {
        JoinSide queries = join.queries();
        JoinSide stored = join.stored();
        long limit = join.budget().blockBytes();
        boolean queriesFit = queries.bytes() <= limit;
        // Searching every block for so few queries is less work than moving the stored rows.
        boolean queriesAreFew =
                queriesFit && queries.size() <= stored.size() / join.budget().parts(stored.bytes()) / 4;
        if (stored.bytes() <= (queriesAreFew ? Math.min(limit, TRIVIAL_BYTES) : limit)) {
            return Plan.BROADCAST_STORED;
        }
        if (queriesAreFew) {
            return Plan.BROADCAST_QUERIES;
        }
        if (sample().favoursSpace()) {
            return Plan.SPACE;
        }
        return queriesFit && !stored.shape().grouped() ? Plan.BROADCAST_QUERIES : Plan.BLOCKS;
    }

    private JoinSample sample() {
        if (sample == null) {
            sample = new JoinSample(join);
        }
        return sample;
    }
}
