package dev.kith.benchmarks.storage;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;

/** The 10 true neighbours of some queries, by an exact scan, for rows that no data set holds. */
record Truth(Vectors queries, List<Neighbors> nearest) {
    static final int K = 10;

    static Truth of(Vectors rows, Vectors queries) {
        Index exact = Index.builder()
                .method(Method.scan())
                .expectedQueries(queries.size())
                .build(rows);
        return new Truth(queries, exact.searchAll(queries, K));
    }

    /** The share of an index's results that lie within the true 10th distance. */
    double recall(Index index) {
        List<Neighbors> found = index.searchAll(queries, K);
        long hits = 0;
        for (int query = 0; query < queries.size(); query++) {
            double limit = nearest.get(query).distance(K - 1);
            hits += Arrays.stream(found.get(query).distances())
                    .filter(distance -> distance <= limit)
                    .count();
        }
        return (double) hits / K / queries.size();
    }
}
