package dev.kith.spark;

import static org.apache.spark.sql.functions.col;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.spark.internal.block.InternalRows;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.LazyIterators;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.RowFormat;
import dev.kith.spark.internal.plan.BroadcastSide;
import java.io.Serializable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The labelled rows of a model, which its copies share. */
final class TrainingRows implements Serializable {
    static final String NOUN = "training row with id";

    private static final String ID = "id";
    private static final String FEATURES = "features";
    private static final String LABEL = "label";

    private final JoinSide side;
    private @Nullable BroadcastSide broadcast;

    TrainingRows(JoinSide side) {
        this.side = side;
    }

    static TrainingRows load(SparkSession spark, String path, Metric metric) {
        JoinInput input = JoinInput.labelled(spark.read().parquet(path), col(ID), col(FEATURES), col(LABEL));
        return new TrainingRows(JoinSide.read(input.source(NOUN, null), metric));
    }

    JoinSide side() {
        return side;
    }

    /** The rows on every executor, sent once however often the model is used. */
    synchronized BroadcastSide broadcast() {
        if (broadcast == null) {
            broadcast = new BroadcastSide(side);
        }
        return broadcast;
    }

    /** Writes plain Parquet, with the features in the precision that they came in. */
    void save(SparkSession spark, String path) {
        RowFormat shape = side.shape();
        JavaRDD<InternalRow> rows = side.blocks().flatMap(bytes -> {
            RowBlock block = new RowBlock(shape, bytes);
            return LazyIterators.range(block.size(), row -> {
                UnsafeArrayData point =
                        UnsafeArrayData.fromPrimitiveArray(block.point(row, new double[shape.dimensions()]));
                return new GenericInternalRow(new Object[] {block.id(row), point, block.label(row)});
            });
        });
        StructType schema = new StructType()
                .add(ID, DataTypes.LongType, false)
                .add(FEATURES, DataTypes.createArrayType(DataTypes.DoubleType, false), false)
                .add(LABEL, DataTypes.DoubleType, false);
        Dataset<Row> frame = InternalRows.of(spark, rows, schema);
        boolean narrow = shape.precision() == Precision.FLOAT;
        (narrow ? frame.withColumn(FEATURES, col(FEATURES).cast("array<float>")) : frame)
                .write()
                .parquet(path);
    }
}
