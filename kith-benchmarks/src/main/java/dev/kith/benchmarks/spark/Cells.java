package dev.kith.benchmarks.spark;

import static dev.kith.benchmarks.spark.Session.K;
import static dev.kith.benchmarks.spark.Session.consume;

import dev.kith.Index;
import dev.kith.Neighbor;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.spark.NeighborJoin;
import dev.kith.spark.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The main class of the suite's JVMs. It takes a cell, a scratch folder, and the names of any chosen data sets. */
public final class Cells {
    private static final double RECALL = 0.95;

    /** Enough rows that the cost of starting a job flatters no ratio, and that neither side can be broadcast. */
    private static final long GENERATED = 5_000_000;

    private Cells() {}

    public static void main(String[] arguments) {
        String cell = arguments[0];
        Bench bench = new Bench(
                List.of(arguments).subList(2, arguments.length), Pattern.compile(""), false, Path.of(arguments[1]));
        try (Session session = Session.start(cell.equals("large") ? LargeJoin.MASTER : "local[*]", bench.scratch())) {
            switch (cell) {
                case "peers" -> Peers.run(bench, session);
                case "scaling" -> scaling(session);
                case "costs" -> costs(bench, session);
                default -> LargeJoin.run(bench, session);
            }
        }
    }

    private static void scaling(Session session) {
        Table table = new Table(
                "Ten times the rows and queries, k = 10, seconds",
                "rows x queries, in the larger",
                "plan",
                "a tenth",
                "all",
                "factor");
        DataSet set = DataSet.load("uniform-3");
        Vectors base = set.base();
        Vectors queries = set.queries();
        List<Dataset<Row>> tenth = List.of(
                session.parquet(queries.slice(0, queries.size() / 10), Precision.DOUBLE),
                session.parquet(base.slice(0, base.size() / 10), Precision.DOUBLE));
        List<Dataset<Row>> all =
                List.of(session.parquet(queries, Precision.DOUBLE), session.parquet(base, Precision.DOUBLE));
        scale(table, "uniform-3: 1M x 200k", Plan.AUTO, tenth, all);
        scale(table, "uniform-3: 1M x 200k", Plan.SPACE, tenth, all);
        double small = Timed.bestOf(3, () -> generated(session, GENERATED / 10)).seconds();
        double large = Timed.once(() -> generated(session, GENERATED)).seconds();
        table.row("generated alike: 5M x 5M", Plan.AUTO, small, large, Table.text(large / small));
        table.print();
    }

    private static double generated(Session session, long size) {
        return consume(NeighborJoin.nearest(K).join(session.uniform(size, 1), session.uniform(size, 2)));
    }

    private static void scale(Table table, String label, Plan plan, List<Dataset<Row>> tenth, List<Dataset<Row>> all) {
        NeighborJoin join = NeighborJoin.nearest(K).plan(plan);
        double small = Timed.bestOf(4, () -> consume(join.join(tenth.getFirst(), tenth.getLast())))
                .seconds();
        double large = Timed.bestOf(3, () -> consume(join.join(all.getFirst(), all.getLast())))
                .seconds();
        table.row(label, plan, small, large, Table.text(large / small));
    }

    /** What Spark adds to the same work on one machine. */
    private static void costs(Bench bench, Session session) {
        Table table = new Table(
                "A whole data set, from Parquet, k = 10, seconds",
                "data set",
                "Kith alone, build and search",
                "on Spark",
                "on Spark, target recall " + RECALL,
                "recall");
        for (DataSet set : bench.sets(List.of("cities-2", "colours-3", "uniform-8", "fashion-784", "sift-128"))) {
            Dataset<Row> stored = session.parquet(set.base(), set.base().precision());
            Dataset<Row> queries = session.parquet(set.queries(), set.queries().precision());
            Timed<Double> alone = Timed.bestOf(
                    2,
                    () -> Index.of(set.base()).searchAll(set.queries(), Query.nearest(K)).stream()
                            .mapToDouble(near -> near.stream()
                                    .mapToDouble(Neighbor::distance)
                                    .sum())
                            .sum());
            Timed<Double> exact =
                    Timed.bestOf(2, () -> consume(NeighborJoin.nearest(K).join(queries, stored)));
            Figures.checkAgreement("the sum of distances on " + set.name(), exact.result(), alone.result(), 1e-9);
            Timed<List<Row>> rough = Timed.once(() -> NeighborJoin.nearest(K)
                    .targetRecall(RECALL)
                    .join(queries, stored)
                    .where("query < " + set.truth().size())
                    .collectAsList());
            table.row(set.name(), alone.seconds(), exact.seconds(), rough.seconds(), Peers.recall(set, rough.result()));
        }
        table.print();
    }
}
