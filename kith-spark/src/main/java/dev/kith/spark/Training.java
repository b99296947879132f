package dev.kith.spark;

import static org.apache.spark.sql.functions.col;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.spark.block.Block;
import dev.kith.spark.block.Frames;
import dev.kith.spark.block.Lazily;
import dev.kith.spark.block.Shape;
import dev.kith.spark.block.Side;
import dev.kith.spark.plan.Replica;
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
final class Training implements Serializable {
    static final String NOUN = "training row with id";

    private static final String ID = "id";
    private static final String FEATURES = "features";
    private static final String LABEL = "label";

    private final Side side;
    private @Nullable Replica replica;

    Training(Side side) {
        this.side = side;
    }

    static Training load(SparkSession spark, String path, Metric metric) {
        Input input = Input.labelled(spark.read().parquet(path), col(ID), col(FEATURES), col(LABEL));
        return new Training(Side.read(input.source(NOUN, null), metric));
    }

    Side side() {
        return side;
    }

    /** The rows on every executor, sent once however often the model is used. */
    synchronized Replica replica() {
        if (replica == null) {
            replica = new Replica(side);
        }
        return replica;
    }

    /** Writes plain Parquet, with the features in the precision that they came in. */
    void save(SparkSession spark, String path) {
        Shape shape = side.shape();
        JavaRDD<InternalRow> rows = side.blocks().flatMap(bytes -> {
            Block block = new Block(shape, bytes);
            return Lazily.range(block.size(), row -> {
                UnsafeArrayData point =
                        UnsafeArrayData.fromPrimitiveArray(block.point(row, new double[shape.dimensions()]));
                return new GenericInternalRow(new Object[] {block.id(row), point, block.label(row)});
            });
        });
        StructType schema = new StructType()
                .add(ID, DataTypes.LongType, false)
                .add(FEATURES, DataTypes.createArrayType(DataTypes.DoubleType, false), false)
                .add(LABEL, DataTypes.DoubleType, false);
        Dataset<Row> frame = Frames.of(spark, rows, schema);
        boolean narrow = shape.precision() == Precision.FLOAT;
        (narrow ? frame.withColumn(FEATURES, col(FEATURES).cast("array<float>")) : frame)
                .write()
                .parquet(path);
    }
}
