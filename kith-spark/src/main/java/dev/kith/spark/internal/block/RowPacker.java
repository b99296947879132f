package dev.kith.spark.internal.block;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.UserDefinedType;
import scala.Tuple2;

/**
 * Checks and packs the rows of a {@link SourceColumns}. It reads Spark's internal rows, since its public ones box every
 * coordinate.
 *
 * @param noun what a message calls a row, up to its name
 * @param vectors whether the features are ML vectors, not arrays
 * @param geographic whether the first coordinate is a latitude
 * @param expectedFrom what the length of a row is compared with, for messages
 */
public record RowPacker(
        RowFormat shape, String noun, DataType nameType, boolean vectors, boolean geographic, String expectedFrom)
        implements Serializable {
    // The positions of the columns in a row.
    static final int ID = 0;
    static final int NAME = 1;
    static final int FEATURES = 2;
    static final int LABEL = 3;
    static final int GROUP = 4;

    private static final int POLE = 90;
    private static final UserDefinedType<?> VECTOR = (UserDefinedType<?>) SQLDataTypes.VectorType();

    /** Writes one row, or refuses it by name. */
    public void pack(InternalRow row, ByteBuffer out) {
        if (row.isNullAt(ID)) {
            throw new BadRowException("there is a " + noun + " null");
        }
        ArrayData point = point(row);
        if (point.numElements() != shape.dimensions()) {
            throw refusal(
                    row, " has " + point.numElements() + " columns, but " + expectedFrom + " " + shape.dimensions());
        }
        out.putLong(row.getLong(ID));
        if (shape.labelled()) {
            out.putDouble(row.getDouble(LABEL));
        }
        if (shape.grouped()) {
            out.putInt(row.getInt(GROUP));
        }
        boolean narrow = shape.precision() == Precision.FLOAT;
        for (int column = 0; column < shape.dimensions(); column++) {
            if (point.isNullAt(column)) {
                throw refusal(row, ", column " + column + ": the value is null");
            }
            double value = narrow ? point.getFloat(column) : point.getDouble(column);
            if (!Double.isFinite(value)) {
                throw refusal(row, ", column " + column + ": " + value + " is not a finite number");
            }
            if (geographic && column == 0 && Math.abs(value) > POLE) {
                throw refusal(row, ", column 0: the latitude " + value + " is beyond 90 degrees");
            }
            if (narrow) {
                out.putFloat((float) value);
            } else {
                out.putDouble(value);
            }
        }
    }

    /** The length of a row, and the start of a message about rows of another length. */
    Tuple2<Integer, String> measure(InternalRow row) {
        int length = point(row).numElements();
        int most = Vectors.MAX_DIMENSIONS;
        if (geographic ? length != 2 : length < 1 || length > most) {
            String needs = geographic ? "haversine needs 2, latitude and longitude" : "a row needs from 1 to " + most;
            throw refusal(row, " has " + length + " columns, but " + needs);
        }
        return new Tuple2<>(length, name(row) + " has");
    }

    /** This packer for rows of a length, which a message gives as {@code expectedFrom} and the number. */
    public RowPacker expecting(int dimensions, String expectedFrom) {
        RowFormat fitted = new RowFormat(dimensions, shape.precision(), shape.labelled(), shape.grouped());
        return new RowPacker(fitted, noun, nameType, vectors, geographic, expectedFrom);
    }

    private ArrayData point(InternalRow row) {
        if (row.isNullAt(FEATURES)) {
            throw refusal(row, " has null features");
        }
        return vectors
                ? UnsafeArrayData.fromPrimitiveArray(
                        ((Vector) VECTOR.deserialize(row.get(FEATURES, VECTOR.sqlType()))).toArray())
                : row.getArray(FEATURES);
    }

    private BadRowException refusal(InternalRow row, String problem) {
        return new BadRowException(name(row) + problem);
    }

    private String name(InternalRow row) {
        return "the " + noun + " " + row.get(NAME, nameType);
    }
}
