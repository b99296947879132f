package dev.kith.spark.internal.block;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Numbers the distinct values of a column in their sorted order, so that any type can serve as a group or an id. */
public final class ValueDictionary {
    private static final String VALUE = "kith_value";
    private static final String CODE = "kith_code";

    /** Up to this many values go to every executor, which spares the rows a shuffle. */
    private static final int BROADCAST_VALUES = 200_000;

    private final Dataset<Row> table;

    public ValueDictionary(Dataset<Row> frame, Column column) {
        Dataset<Row> values = frame.select(column.as(VALUE)).distinct().sort(VALUE);
        JavaRDD<Row> numbered = values.javaRDD()
                .zipWithIndex()
                .map(pair -> RowFactory.create(pair._1().get(0), pair._2()));
        StructType schema = values.schema().add(CODE, DataTypes.LongType, false);
        Dataset<Row> all = frame.sparkSession().createDataFrame(numbered, schema);
        this.table = numbered.count() <= BROADCAST_VALUES ? broadcast(all) : all;
    }

    /** Adds a column with each value's number, or null if it has none. Null is a value like any other. */
    public Dataset<Row> encode(Dataset<Row> frame, Column value, String into) {
        return frame.join(table, value.eqNullSafe(col(VALUE)), "left")
                .withColumnRenamed(CODE, into)
                .drop(VALUE);
    }

    /** Turns a column of numbers back into values. */
    public Dataset<Row> decode(Dataset<Row> frame, String column) {
        return frame.join(table, col(column).equalTo(col(CODE)))
                .withColumn(column, col(VALUE))
                .drop(VALUE, CODE);
    }
}
