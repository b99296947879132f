package dev.kith.benchmarks.spark;

import static dev.kith.benchmarks.frame.Table.ratio;
import static dev.kith.benchmarks.spark.Session.K;
import static org.apache.spark.ml.functions.array_to_vector;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.row_number;
import static org.apache.spark.sql.functions.vector_l2_distance;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.spark.NeighborJoin;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.ml.feature.BucketedRandomProjectionLSH;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;

/** Kith's exact join beside what Spark itself offers, on as much of a data set as that finishes in some seconds. */
final class Peers {
    private static final int QUERIES = 1_000;
    private static final int WARM_UP_QUERIES = 20;

    /** With buckets this many times as wide as the projected gap to the k-th neighbour, two tables reach about 0.9. */
    private static final double BUCKET_GAPS = 2.5;

    private static final int TABLES = 2;
    private static final double THRESHOLD_QUANTILE = 0.9;

    private static final List<Trial> TRIALS = List.of(
            new Trial("uniform-3", 25_000, Peer.CROSS_JOIN),
            new Trial("uniform-3", 25_000, Peer.NEAREST_BY),
            new Trial("uniform-3", 100_000, Peer.LSH),
            new Trial("glove-100", 15_000, Peer.CROSS_JOIN),
            new Trial("glove-100", 15_000, Peer.LSH));

    private enum Peer {
        CROSS_JOIN("cross join with a window"),
        NEAREST_BY("nearestByJoin"),
        LSH("MLlib LSH");

        private final String label;

        Peer(String label) {
            this.label = label;
        }
    }

    private record Trial(String set, int rows, Peer peer) {}

    private Peers() {}

    static void run(Bench bench, Session session) {
        Table table = new Table(
                "Beside Spark's own ways, in local mode, from Parquet, " + QUERIES + " queries, k = 10",
                "data set",
                "rows",
                "peer",
                "its recall",
                "its seconds",
                "Kith's seconds, exact",
                "ratio");
        for (DataSet whole :
                bench.sets(TRIALS.stream().map(Trial::set).distinct().toList())) {
            for (Trial trial : TRIALS) {
                if (trial.set().equals(whole.name())) {
                    compare(bench, session, part(whole, trial.rows()), trial.peer(), table);
                }
            }
        }
        table.print();
    }

    private static void compare(Bench bench, Session session, DataSet set, Peer peer, Table table) {
        Dataset<Row> stored = session.parquet(set.base(), Precision.FLOAT);
        Dataset<Row> queries = session.parquet(set.queries(), Precision.FLOAT);
        UnaryOperator<Dataset<Row>> join = asking -> switch (peer) {
            case CROSS_JOIN -> crossJoin(asking, stored);
            case NEAREST_BY -> nearestBy(asking, stored);
            case LSH -> lsh(asking, stored, set);
        };
        collect(join.apply(queries.where(col("id").lt(WARM_UP_QUERIES))));
        Timed<List<Row>> theirs = Timed.once(() -> collect(join.apply(queries)));
        Timed<List<Row>> kith =
                Timed.best(1, () -> collect(NeighborJoin.nearest(K).join(queries, stored)));
        // The truth is in doubles, and the joins in floats.
        Figures.checkAgreement("Kith's recall on " + set.name(), recall(set, kith.result()), 1, 1e-3);
        double recall = recall(set, theirs.result());
        bench.note("%s, %s: %.2f s at recall %.3f, Kith %.2f s"
                .formatted(set.name(), peer.label, theirs.seconds(), recall, kith.seconds()));
        table.row(
                set.name(),
                set.base().size(),
                peer.label,
                recall,
                theirs.seconds(),
                kith.seconds(),
                Table.text(ratio(theirs.seconds(), kith.seconds())));
    }

    static double recall(DataSet set, List<Row> pairs) {
        Map<Long, List<Row>> byQuery = pairs.stream().collect(Collectors.groupingBy(row -> row.<Long>getAs("query")));
        return set.recall(
                query -> byQuery.getOrDefault((long) query, List.of()).stream()
                        .mapToLong(row -> row.<Long>getAs("id"))
                        .toArray(),
                K);
    }

    private static DataSet part(DataSet set, int rows) {
        Vectors base = set.base().slice(0, rows);
        Vectors queries = set.queries().slice(0, QUERIES);
        double[][] truth = Index.of(base).searchAll(queries, Query.nearest(K)).stream()
                .map(Neighbors::distances)
                .toArray(double[][]::new);
        return new DataSet(set.name(), base, queries, Vectors.of(truth));
    }

    private static List<Row> collect(Dataset<Row> pairs) {
        return pairs.select("query", "id").collectAsList();
    }

    private static Column distance() {
        return vector_l2_distance(col("point"), col("features"));
    }

    /** Spark keeps only each partition's best k before the shuffle. Streaming the queries keeps its sort in order. */
    private static Dataset<Row> crossJoin(Dataset<Row> queries, Dataset<Row> stored) {
        return best(queries.toDF("query", "point")
                .crossJoin(broadcast(stored))
                .select(col("query"), col("id"), distance().as("distance")));
    }

    private static Dataset<Row> nearestBy(Dataset<Row> queries, Dataset<Row> stored) {
        return queries.toDF("query", "point").nearestByJoin(broadcast(stored), distance(), K, "exact", "distance");
    }

    /** The buckets and the threshold come from the true distances, which a user would have to find by trial. */
    private static Dataset<Row> lsh(Dataset<Row> queries, Dataset<Row> stored, DataSet set) {
        double[] kth = Stream.of(DataSet.points(set.truth()))
                .mapToDouble(distances -> distances[K - 1])
                .sorted()
                .toArray();
        Dataset<Row> rows = stored.withColumn("features", array_to_vector(col("features")));
        Dataset<?> candidates = new BucketedRandomProjectionLSH()
                .setInputCol("features")
                .setOutputCol("hashes")
                .setNumHashTables(TABLES)
                .setBucketLength(
                        BUCKET_GAPS * kth[kth.length / 2] / Math.sqrt(set.base().dimensions()))
                .setSeed(1)
                .fit(rows)
                .approxSimilarityJoin(
                        queries.withColumn("features", array_to_vector(col("features"))),
                        rows,
                        kth[(int) (THRESHOLD_QUANTILE * kth.length)],
                        "distance");
        return best(candidates.select(
                col("datasetA.id").as("query"), col("datasetB.id").as("id"), col("distance")));
    }

    private static Dataset<Row> best(Dataset<Row> pairs) {
        Column rank = row_number().over(Window.partitionBy("query").orderBy("distance"));
        return pairs.withColumn("rank", rank).where(col("rank").leq(K));
    }
}
