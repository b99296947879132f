package dev.kith.benchmarks.learn;

import dev.kith.Index;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.learn.diagnose.Diagnosis;
import dev.kith.learn.diagnose.Verdict;

/** A diagnosis should cost no more than a modest batch of exact queries, and find real neighbours meaningful. */
public final class DiagnoseSuite implements Suite {
    private static final int QUERIES = 5_000;
    private static final int K = 10;
    private static final int RUNS = 3;

    @Override
    public void run(Bench bench) {
        Table table = new Table(
                "A diagnosis against 5,000 exact queries, seconds on all cores",
                "data set",
                "building the index",
                "the queries",
                "diagnosis",
                "diagnosis / queries",
                "intrinsic dimension");
        for (DataSet set : bench.sets(DataSet.HIGH)) {
            Timed<Diagnosis> diagnosis = Timed.bestOf(RUNS, () -> Diagnosis.of(set.base()));
            if (diagnosis.result().verdict() != Verdict.MEANINGFUL) {
                throw new IllegalStateException(
                        set.name() + ": " + diagnosis.result().findings().getFirst());
            }
            Vectors queries = set.queries().slice(0, QUERIES);
            Timed<Index> index =
                    Timed.once(() -> Index.builder().expectedQueries(QUERIES).build(set.base()));
            double searching = Timed.bestOf(2, () -> index.result().searchAll(queries, Query.nearest(K)))
                    .seconds();
            table.row(
                    set.name(),
                    index.seconds(),
                    searching,
                    diagnosis.seconds(),
                    diagnosis.seconds() / searching,
                    diagnosis.result().dimension().maximumLikelihood());
        }
        table.print();
    }
}
