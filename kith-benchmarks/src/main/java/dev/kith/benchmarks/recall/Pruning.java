package dev.kith.benchmarks.recall;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Query;
import dev.kith.SearchCost;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Table;
import java.util.List;

/** How few rows each approximate method, named outright, looks at to reach a recall of 0.9. Nothing is timed. */
final class Pruning {
    private static final int K = 10;
    private static final double RECALL = 0.9;

    private Pruning() {}

    static void run(Bench bench) {
        Table table = new Table(
                "The rows that a search needs for a recall of 0.9, k = 10",
                "data set",
                "method",
                "effort",
                "recall",
                "visited, %",
                "true distances, %");
        for (DataSet set : bench.sets(List.of("sift-128"))) {
            for (Method method : List.of(Method.ivf(), Method.hnsw(), Method.pq(), Method.lsh())) {
                if (bench.includes("share " + method)) {
                    measure(set, method, table);
                }
            }
        }
        table.print();
    }

    private static void measure(DataSet set, Method method, Table table) {
        try (Index index = Index.builder().method(method).build(set.base())) {
            int effort = 0;
            double recall = 0;
            while (recall < RECALL) {
                effort += 1 + effort / (recall < RECALL - 0.1 ? 1 : 6);
                recall = set.recall(
                        index.searchAll(set.checkedQueries(), Query.nearest(K).effort(effort)), K);
            }
            SearchCost cost = index.cost(set.checkedQueries(), Query.nearest(K).effort(effort));
            double percent = 100.0 / set.base().size();
            table.row(set.name(), method, effort, recall, percent * cost.rowsVisited(), percent * cost.trueDistances());
        }
    }
}
