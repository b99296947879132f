package dev.kith.spark.internal.block;

import static org.apache.spark.sql.functions.lit;

import dev.kith.Metric;
import dev.kith.Precision;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a row are in a DataFrame.
 *
 * @param noun what a message calls a row, up to its name, such as "query with id"
 * @param id a whole number that no other row has
 * @param name what the user knows the row by
 * @param group a number from a {@link ValueDictionary}
 */
public record SourceColumns(
        Dataset<Row> frame,
        String noun,
        Column id,
        Column name,
        Column features,
        @Nullable Column label,
        @Nullable Column group) {
    /** The names that {@link #select} gives to a packer's columns. */
    public static final List<String> COLUMNS =
            List.of("kith_id", "kith_name", "kith_features", "kith_label", "kith_group");

    /** The type in which features of a type are read: as they are, or as doubles if they are whole or decimal. */
    public static DataType readAs(DataType features) {
        if (features.equals(SQLDataTypes.VectorType())) {
            return features;
        }
        if (features instanceof ArrayType array && array.elementType() instanceof NumericType element) {
            return DataTypes.createArrayType(element.equals(DataTypes.FloatType) ? element : DataTypes.DoubleType);
        }
        throw new IllegalArgumentException(
                "features must be arrays of numbers or ML vectors, not " + features.simpleString());
    }

    /** The type of a column, which may be nested. */
    public static DataType type(Dataset<?> frame, Column column) {
        return frame.select(column).schema().fields()[0].dataType();
    }

    /** A packer whose length of row is still to be set. */
    public RowPacker packer(Metric metric) {
        DataType type = readAs(type(frame, features));
        boolean narrow = type instanceof ArrayType array && array.elementType().equals(DataTypes.FloatType);
        RowFormat shape = new RowFormat(0, narrow ? Precision.FLOAT : Precision.DOUBLE, label != null, group != null);
        return new RowPacker(
                shape, noun, type(frame, name), !(type instanceof ArrayType), metric.equals(Metric.HAVERSINE), "");
    }

    /** The columns that a {@link RowPacker} reads, and then any further ones. */
    public Dataset<Row> select(Column... further) {
        Stream<Column> packed = Stream.of(
                id.cast(DataTypes.LongType).as(COLUMNS.get(RowPacker.ID)),
                name.as(COLUMNS.get(RowPacker.NAME)),
                features.cast(readAs(type(frame, features))).as(COLUMNS.get(RowPacker.FEATURES)),
                (label == null ? lit(0) : label).cast(DataTypes.DoubleType).as(COLUMNS.get(RowPacker.LABEL)),
                (group == null ? lit(0) : group).cast(DataTypes.IntegerType).as(COLUMNS.get(RowPacker.GROUP)));
        return frame.select(Stream.concat(packed, Stream.of(further)).toArray(Column[]::new));
    }
}
