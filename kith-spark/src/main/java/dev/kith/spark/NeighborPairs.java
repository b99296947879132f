package dev.kith.spark;

import dev.kith.Neighbors;
import dev.kith.spark.internal.block.InternalRows;
import dev.kith.spark.internal.block.LazyIterators;
import dev.kith.spark.internal.search.QueryAnswer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The result of a join. */
final class NeighborPairs {
    static final String QUERY = "query";
    static final String RANK = "rank";
    static final String ID = "id";

    private static final StructType PAIRS = new StructType()
            .add(QUERY, DataTypes.LongType, false)
            .add(RANK, DataTypes.IntegerType, false)
            .add(ID, DataTypes.LongType, false)
            .add("distance", DataTypes.DoubleType, false);

    private NeighborPairs() {}

    /** A row for each query and neighbour. */
    static Dataset<Row> of(SparkSession spark, JavaRDD<QueryAnswer> answers) {
        int fields = PAIRS.size();
        int bytes = UnsafeRow.calculateBitSetWidthInBytes(fields) + fields * Long.BYTES;
        JavaRDD<InternalRow> rows = answers.mapPartitions(part -> {
            UnsafeRow row = UnsafeRow.createFromByteArray(bytes, fields);
            return LazyIterators.flatMap(part, answer -> {
                Neighbors neighbors = answer.neighbors();
                return LazyIterators.<InternalRow>range(neighbors.size(), rank -> {
                    row.setLong(0, answer.query());
                    row.setInt(1, rank + 1);
                    row.setLong(2, neighbors.id(rank));
                    row.setDouble(3, neighbors.distance(rank));
                    return row;
                });
            });
        });
        return InternalRows.of(spark, rows, PAIRS);
    }
}
