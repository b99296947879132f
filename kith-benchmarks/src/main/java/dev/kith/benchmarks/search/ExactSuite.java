package dev.kith.benchmarks.search;

import static dev.kith.benchmarks.frame.Figures.checkAgreement;
import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Searches;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.util.List;

/**
 * Exact search in 100 to 784 dimensions on one thread: batches against faiss, and single queries against numpy. faiss
 * needs no build, so the batch is also timed with the build of an index that expects just those queries.
 */
public final class ExactSuite implements Suite {
    private static final int K = 10;
    private static final int SINGLE_QUERIES = 100;

    /** faiss ranks by norms and products in floats, so it may swap rows that are nearly tied. */
    private static final double TOLERANCE = 1e-5;

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "Exact search in many dimensions, k = 10, queries a second on one thread",
                "data set",
                "faiss Flat",
                "Kith, batch",
                "ratio",
                "with its build",
                "ratio",
                "numpy product",
                "Kith, single",
                "ratio");
        Query query = Query.nearest(K).threads(1);
        for (DataSet set : bench.sets(DataSet.HIGH)) {
            Vectors queries = set.checkedQueries();
            double[][] points = DataSet.points(queries.slice(0, SINGLE_QUERIES));
            Figures peers = bench.peer(
                    "flat " + set.name(),
                    Command.pythonIn("faiss", "flat.py", set.name(), queries.size(), K)
                            .oneThread());

            Index index = Index.of(set.base());
            Timed<Double> batch = Timed.best(1.5, () -> Searches.batch(index, queries, query));
            Timed<Double> single = Timed.best(1, () -> Searches.oneByOne(index, points, query));

            Timed<Double> job = Timed.bestOf(3, () -> {
                try (Index once = Index.builder()
                        .threads(1)
                        .expectedQueries(queries.size())
                        .build(set.base())) {
                    return Searches.batch(once, queries, query);
                }
            });
            List<Neighbors> found = index.searchAll(queries, Query.nearest(K));
            checkAgreement("the recall on " + set.name(), set.recall(found, K), 1, 0);
            String sum = "the sum of distances on " + set.name();
            checkAgreement(sum, batch.result(), peers.get("sum"), TOLERANCE);
            checkAgreement(sum, single.result(), Searches.farthest(found.subList(0, points.length)), 0);

            checkAgreement(sum, job.result(), batch.result(), 0);
            double jobRate = job.perSecond(queries.size());
            double batchRate = batch.perSecond(queries.size());
            double singleRate = single.perSecond(points.length);
            table.row(
                    set.name(),
                    peers.get("batch rate"),
                    batchRate,
                    ratio(batchRate, peers.get("batch rate")),
                    jobRate,
                    ratio(jobRate, peers.get("batch rate")),
                    peers.get("single rate"),
                    singleRate,
                    ratio(singleRate, peers.get("single rate")));
            index.close();
        }
        table.print();
    }
}
