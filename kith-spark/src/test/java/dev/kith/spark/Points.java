package dev.kith.spark;

import static dev.kith.spark.LocalSpark.SPARK;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** Test rows, as a DataFrame and for Kith on one machine. Ids are scrambled, so that position breaks no tie. */
public record Points(double[][] rows) {
    /** A row of a join's result, less its rank. */
    public record Pair(long query, long id, double distance) {}

    public static Points of(int size, int dimensions, long seed, ToDoubleFunction<Random> coordinate) {
        Random random = new Random(seed);
        double[][] rows = new double[size][dimensions];
        for (double[] row : rows) {
            for (int column = 0; column < dimensions; column++) {
                row[column] = coordinate.applyAsDouble(random);
            }
        }
        return new Points(rows);
    }

    public static Points uniform(int size, int dimensions, long seed) {
        return of(size, dimensions, seed, Random::nextDouble);
    }

    /** Many duplicates, and many ties. */
    public static Points lattice(int size, int dimensions, long seed) {
        return of(size, dimensions, seed, random -> random.nextInt(-6, 7));
    }

    public static long id(int row) {
        return row * 7_919L % 100_003 - 50_000;
    }

    public static Dataset<Row> frame(String schema, int partitions, List<Row> rows) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(SPARK.sparkContext());
        return SPARK.createDataFrame(context.parallelize(rows, partitions), StructType.fromDDL(schema));
    }

    public Dataset<Row> frame(int partitions) {
        List<Row> all = IntStream.range(0, rows.length)
                .mapToObj(row -> RowFactory.create(id(row), rows[row]))
                .toList();
        return frame("id long, features array<double>", partitions, all);
    }

    /** What one machine finds among these rows, by query id and then by rank. */
    public List<Pair> neighborsOf(Points queries, Metric metric, Query query) {
        List<Neighbors> found = index(metric).searchAll(Vectors.of(queries.rows), query);
        List<Pair> pairs = new ArrayList<>();
        for (int row = 0; row < found.size(); row++) {
            long id = id(row);
            found.get(row).forEach(near -> pairs.add(new Pair(id, near.id(), near.distance())));
        }
        pairs.sort(Comparator.comparingLong(Pair::query));
        return pairs;
    }

    /** The same for each row among the others. */
    public List<Pair> neighborsOfEach(Query query) {
        Index index = index(Metric.EUCLIDEAN);
        return IntStream.range(0, rows.length)
                .boxed()
                .flatMap(row -> index.search(rows[row], query.where(other -> other != id(row))).stream()
                        .map(near -> new Pair(id(row), near.id(), near.distance())))
                .sorted(Comparator.comparingLong(Pair::query))
                .toList();
    }

    public Index index(Metric metric) {
        return Index.builder()
                .metric(metric)
                .build(
                        Vectors.of(rows),
                        IntStream.range(0, rows.length).mapToLong(Points::id).toArray());
    }

    /** A result by query id, and then by its ranks if it has any. */
    public static List<Pair> pairs(Dataset<Row> result) {
        Comparator<Row> within = List.of(result.columns()).contains("rank")
                ? Comparator.comparingInt(row -> row.getAs("rank"))
                : Comparator.<Row>comparingDouble(row -> row.getAs("distance"))
                        .thenComparingLong(row -> row.getAs("id"));
        return result.collectAsList().stream()
                .sorted(Comparator.<Row>comparingLong(row -> row.getAs("query")).thenComparing(within))
                .map(row -> new Pair(row.getAs("query"), row.getAs("id"), row.getAs("distance")))
                .toList();
    }
}
