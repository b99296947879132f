package dev.kith.cli.compare;

import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every method is asked.
 *
 * @param reach for each query, the distance to its k-th true neighbour
 * @param origin where the queries come from, as in "held out from wine.csv"
 * @param predictor what scores predictions, if there is a target
 */
record Workload(
        Vectors rows,
        Vectors queries,
        Metric metric,
        int k,
        double[] reach,
        String origin,
        @Nullable Predictor predictor) {

    /** The share of the true neighbours in the answers to the first queries. A row that ties with one is as good. */
    double recall(List<Neighbors> found) {
        long hits = 0;
        for (int query = 0; query < found.size(); query++) {
            Neighbors near = found.get(query);
            for (int rank = 0; rank < near.size() && near.distance(rank) <= reach[query]; rank++) {
                hits++;
            }
        }
        return (double) hits / found.size() / k;
    }

    /** The score of the predictions from the answers to all the queries, or NaN without a target. */
    double quality(List<Neighbors> found) {
        return predictor == null ? Double.NaN : predictor.score(found);
    }
}
