package dev.kith.spark;

import dev.kith.spark.block.Side;
import dev.kith.spark.plan.Broadcasts;
import dev.kith.spark.plan.Join;
import dev.kith.spark.plan.Survey;
import dev.kith.spark.search.Answer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses the plan of a join, and carries it out. */
final class Planner {
    private static final Logger LOG = LoggerFactory.getLogger(Planner.class);

    /** Indexing so few bytes on every executor takes less time than one more stage. */
    private static final long TRIVIAL_BYTES = 1 << 20;

    private final Join join;
    private @Nullable Survey survey;

    Planner(Join join) {
        this.join = join;
    }

    JavaRDD<Answer> run(Plan plan) {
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
            case BROADCAST_STORED -> Broadcasts.stored(join);
            case BROADCAST_QUERIES -> Broadcasts.queries(join);
            case SPACE -> survey().joinBySpace();
            case BLOCKS -> survey().joinByBlocks();
        };
    }

    Plan choose() {
        Side queries = join.queries();
        Side stored = join.stored();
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
        if (survey().favoursSpace()) {
            return Plan.SPACE;
        }
        return queriesFit && !stored.shape().grouped() ? Plan.BROADCAST_QUERIES : Plan.BLOCKS;
    }

    private Survey survey() {
        if (survey == null) {
            survey = new Survey(join);
        }
        return survey;
    }
}
