package dev.kith.learn.compare;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import dev.kith.learn.Measure;
import dev.kith.learn.Targets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What every method in a comparison is asked, with the true answers. */
public final class SearchWorkload {
    private final Vectors rows;
    private final Vectors queries;
    private final Metric metric;
    private final int k;

    /** For each query, the distance to its k-th true neighbour. */
    private final double[] kthDistances;

    private final @Nullable PredictionScorer scorer;

    SearchWorkload(
            Vectors rows,
            Vectors queries,
            Metric metric,
            int k,
            double[] kthDistances,
            @Nullable PredictionScorer scorer) {
        this.rows = rows;
        this.queries = queries;
        this.metric = metric;
        this.k = k;
        this.kthDistances = kthDistances;
        this.scorer = scorer;
    }

    /**
     * Finds the true neighbours by exact search.
     *
     * @param k the neighbours of a query, which is cut to the number of rows
     * @param exact a builder with the metric, and with no approximate method or recall target
     * @throws BadValueException if a row or a query holds NaN or infinity
     */
    public static SearchWorkload of(Vectors rows, Vectors queries, int k, Index.Builder exact) {
        int count = Math.min(k, rows.size());
        try (Index index = exact.expectedQueries(queries.size()).build(rows)) {
            double[] kthDistances = index.searchAll(queries, count).stream()
                    .mapToDouble(near -> near.distance(count - 1))
                    .toArray();
            return new SearchWorkload(rows, queries, index.metric(), count, kthDistances, null);
        }
    }

    /** This workload, with a score for the predictions that each method's neighbours make. */
    public SearchWorkload withTargets(Targets ofRows, Targets ofQueries) {
        return new SearchWorkload(rows, queries, metric, k, kthDistances, new PredictionScorer(ofRows, ofQueries));
    }

    /** The rows to index. */
    public Vectors rows() {
        return rows;
    }

    /** The points to search for. */
    public Vectors queries() {
        return queries;
    }

    /** How distances are measured. */
    public Metric metric() {
        return metric;
    }

    /** The neighbours of a query. */
    public int k() {
        return k;
    }

    /** What predictions are scored by, if there are targets. */
    public Optional<Measure> measure() {
        return Optional.ofNullable(scorer).map(PredictionScorer::measure);
    }

    /** The share of the true neighbours in the answers to the first queries. A row that ties with one is as good. */
    public double recall(List<Neighbors> found) {
        long hits = 0;
        for (int query = 0; query < found.size(); query++) {
            Neighbors near = found.get(query);
            for (int rank = 0; rank < near.size() && near.distance(rank) <= kthDistances[query]; rank++) {
                hits++;
            }
        }
        return (double) hits / found.size() / k;
    }

    /** The score of the predictions from the answers to all the queries, or NaN without targets. */
    public double quality(List<Neighbors> found) {
        return scorer == null ? Double.NaN : scorer.score(found);
    }
}
