package dev.kith.benchmarks.spark;

import static dev.kith.benchmarks.spark.Session.K;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.pow;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.spark.NeighborJoin;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A stored side of three times the executors' heap, on two executor JVMs with default settings. */
final class LargeJoin {
    static final int EXECUTOR_MEGABYTES = 512;
    static final String MASTER = "local-cluster[2,1," + EXECUTOR_MEGABYTES + "]";

    private static final long HEAP_BYTES = (2L * EXECUTOR_MEGABYTES) << 20;
    private static final long ROWS = 135_000_000;
    private static final long QUERIES = 2_000_000;
    private static final int CHECKED = 8;

    private LargeJoin() {}

    static void run(Bench bench, Session session) {
        Dataset<Row> stored = session.uniform(ROWS, 1);
        Dataset<Row> queries = session.uniform(QUERIES, 2).cache();
        Timed<List<Row>> join = Timed.once(() -> NeighborJoin.nearest(K)
                .join(queries, stored)
                .where(col("rank").equalTo(K).and(col("query").lt(CHECKED)))
                .collectAsList());
        bench.note("joined in " + Table.text(join.seconds()) + " s; checking with plain SQL");
        Figures.checkAgreement("the number of answers", join.result().size(), CHECKED, 0);
        check(join.result(), queries, stored);

        double bytes = ROWS * 3.0 * Double.BYTES;
        Table table = new Table(
                "A stored side beyond the heap, uniform in 3 dimensions, k = 10",
                "rows",
                "queries",
                "coordinates, GB",
                "executors' heap, GB",
                "ratio",
                "seconds");
        table.row(
                ROWS, QUERIES, bytes / 1e9, HEAP_BYTES / 1e9, Table.ratio(bytes, (double) HEAP_BYTES), join.seconds());
        table.print();
    }

    /** Plain SQL must count exactly k rows within each k-th distance. */
    private static void check(List<Row> lastNeighbors, Dataset<Row> queries, Dataset<Row> stored) {
        Column[] counts = lastNeighbors.stream()
                .map(last -> {
                    List<Double> point = queries.where(col("id").equalTo(last.getAs("query")))
                            .first()
                            .getList(1);
                    Column squares = IntStream.range(0, point.size())
                            .mapToObj(axis -> pow(col("features").getItem(axis).minus(point.get(axis)), 2))
                            .reduce(lit(0.0), Column::plus);
                    return count_if(squares.leq(Math.pow(last.<Double>getAs("distance"), 2) * (1 + 1e-12)));
                })
                .toArray(Column[]::new);
        Row found = stored.select(counts).first();
        for (int query = 0; query < counts.length; query++) {
            Figures.checkAgreement("the rows within the k-th distance", K, (double) found.getLong(query), 0);
        }
    }
}
