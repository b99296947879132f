package dev.kith.spark.internal.block;

import static org.apache.spark.sql.functions.monotonically_increasing_id;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** Passes between DataFrames and Spark's internal rows. Converting a public row takes longer than searching for it. */
public final class InternalRows {
    private InternalRows() {}

    /** Spark reuses the row object, so a row that is kept must be copied. */
    public static JavaRDD<InternalRow> rows(Dataset<?> frame) {
        return frame.queryExecution().toRdd().toJavaRDD();
    }

    public static Dataset<Row> of(SparkSession spark, JavaRDD<InternalRow> rows, StructType schema) {
        return ((org.apache.spark.sql.classic.SparkSession) spark).internalCreateDataFrame(rows.rdd(), schema, false);
    }

    /**
     * Adds a column of ids that ascend with the rows. A task that is run again must give them out the same way, so the
     * partitions are fixed first, and rows that arrive in no fixed order, as from a shuffle, are sorted by the keys.
     */
    public static Dataset<Row> numbered(Dataset<?> frame, String column, Column... sortKeys) {
        JavaRDD<InternalRow> rows = rows(frame);
        Dataset<Row> fixed = of(frame.sparkSession(), rows, frame.schema());
        boolean isOrdered = rows.rdd().outputDeterministicLevel().equals(DeterministicLevel.DETERMINATE());
        return (isOrdered ? fixed : fixed.sortWithinPartitions(sortKeys))
                .withColumn(column, monotonically_increasing_id());
    }

    /** The same rows, computed once and kept on the executors' disks until nothing refers to them. */
    public static Dataset<Row> kept(Dataset<Row> frame) {
        return of(
                frame.sparkSession(),
                rows(frame).map(InternalRow::copy).persist(StorageLevel.DISK_ONLY()),
                frame.schema());
    }
}
