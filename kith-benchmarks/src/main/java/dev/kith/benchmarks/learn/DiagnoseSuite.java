package dev.kith.benchmarks.learn;

import dev.kith.Index;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.learn.diagnose.Diagnosis;
import dev.kith.learn.diagnose.Verdict;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/** A diagnosis should cost no more than a modest batch of exact queries, and tell real neighbours from noise. */
public final class DiagnoseSuite implements Suite {
    private static final int QUERIES = 5_000;
    private static final int K = 10;
    private static final int RUNS = 3;
    private static final int NOISE_ROWS = 20_000;
    private static final int NOISE_COLUMNS = 384;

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
        Table verdicts =
                new Table("Verdicts", "data set", "verdict", "nearest / median distance", "the same, shuffled");
        for (DataSet set : bench.sets(DataSet.HIGH)) {
            Timed<Diagnosis> diagnosis = Timed.bestOf(RUNS, () -> Diagnosis.of(set.base()));
            judge(set.name(), diagnosis.result(), Verdict.MEANINGFUL, verdicts);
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
        Random random = new Random(0);
        Vectors noise = Vectors.generate(
                NOISE_ROWS,
                NOISE_COLUMNS,
                Precision.FLOAT,
                (_, point) -> Arrays.setAll(point, _ -> random.nextGaussian()));
        judge("normal noise, " + NOISE_COLUMNS + " columns", Diagnosis.of(noise), Verdict.NOISE, verdicts);
        table.print();
        verdicts.print();
    }

    private static void judge(String name, Diagnosis diagnosis, Verdict expected, Table verdicts) {
        if (diagnosis.verdict() != expected) {
            throw new IllegalStateException(name + ": " + diagnosis.findings().getFirst());
        }
        verdicts.row(
                name,
                expected.name().toLowerCase(Locale.ROOT),
                diagnosis.contrasts().rows().median().nearness(),
                diagnosis.contrasts().shuffled().median().nearness());
    }
}
