package dev.kith.benchmarks.spark;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** A Spark session on loopback, and the inputs of its joins. */
record Session(SparkSession spark, Path scratch) implements AutoCloseable {
    static final int K = 10;

    private static final int ROWS_PER_PARTITION = 4_000_000;

    static Session start(String master, Path scratch) {
        return new Session(
                SparkSession.builder()
                        .master(master)
                        .config("spark.driver.host", "127.0.0.1")
                        .config("spark.driver.bindAddress", "127.0.0.1")
                        .config("spark.ui.enabled", false)
                        .config("spark.local.dir", scratch.toString())
                        .config(
                                "spark.sql.shuffle.partitions",
                                2L * Runtime.getRuntime().availableProcessors())
                        .config("spark.executor.memory", LargeJoin.EXECUTOR_MEGABYTES + "m")
                        .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                        .getOrCreate(),
                scratch);
    }

    /** Uses every row of a result, and gives the sum of its distances. */
    static double consume(Dataset<Row> pairs) {
        return pairs.agg(sum("distance")).first().getDouble(0);
    }

    /** The rows as Parquet files, a file for each core, with their row numbers as ids. */
    Dataset<Row> parquet(Vectors rows, Precision precision) {
        int files = spark.sparkContext().defaultParallelism();
        Shared.rows = rows;
        String path = scratch.resolve(UUID.randomUUID().toString()).toString();
        UDF1<Long, double[]> point = id -> Shared.rows.row(id.intValue());
        Column features = udf(point, DataTypes.createArrayType(DataTypes.DoubleType, false))
                .apply(col("id"));
        spark.range(0, rows.size(), 1, files)
                .withColumn("features", precision == Precision.FLOAT ? features.cast("array<float>") : features)
                .write()
                .parquet(path);
        return spark.read().parquet(path);
    }

    /** Points that are uniform in the unit cube, as in uniform-3, and are drawn as they are read. */
    Dataset<Row> uniform(long size, int seed) {
        int partitions = (int) Math.max(spark.sparkContext().defaultParallelism(), size / ROWS_PER_PARTITION);
        // Spark adds the partition's number to each seed, so seeds must lie far apart.
        Column[] axes = IntStream.range(0, 3)
                .mapToObj(axis -> rand((3L * seed + axis) << Integer.SIZE))
                .toArray(Column[]::new);
        return spark.range(0, size, 1, partitions).withColumn("features", array(axes));
    }

    @Override
    public void close() {
        spark.stop();
    }

    /** Hands a table to the tasks of local mode, which run in this JVM. */
    private static final class Shared {
        private static volatile Vectors rows = Vectors.of(new double[0][]);
    }
}
