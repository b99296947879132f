package dev.kith.io.internal.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.ColumnSchema;
import dev.kith.Precision;
import dev.kith.io.internal.columnar.CellReader;
import dev.kith.io.internal.columnar.ColumnType;
import dev.kith.io.internal.source.BadCellException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** Gives the stored values of one Parquet column their meaning, as numbers or as text. */
record ParquetLeaf(ColumnSchema schema) {

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    boolean isList() {
        return schema.maxRepetitionLevel() > 0;
    }

    /** The name, without the levels that Parquet puts inside a list. */
    private String name() {
        List<String> path = schema.fieldPath().elements();
        List<String> named = path;
        while (isList() && named.size() > 2 && named.get(named.size() - 2).matches("list|bag")) {
            named = named.subList(0, named.size() - 2);
        }
        return String.join(".", named).strip();
    }

    ColumnType type() {
        return new ColumnType(name(), value(), precision(), isList());
    }

    private ColumnType.Value value() {
        return switch (schema.logicalType()) {
            case LogicalType.DateType _, LogicalType.TimestampType _ -> ColumnType.Value.DATE;
            case LogicalType.DecimalType _, LogicalType.Float16Type _, LogicalType.IntType _ -> ColumnType.Value.NUMBER;
            case LogicalType.StringType _, LogicalType.JsonType _, LogicalType.NullType _ -> ColumnType.Value.STRING;
            case null ->
                switch (schema.type()) {
                    case INT32, INT64, FLOAT, DOUBLE -> ColumnType.Value.NUMBER;
                    case INT96 -> ColumnType.Value.DATE;
                    case BYTE_ARRAY -> ColumnType.Value.STRING;
                    case BOOLEAN, FIXED_LEN_BYTE_ARRAY -> ColumnType.Value.OPAQUE;
                };
            default -> ColumnType.Value.OPAQUE;
        };
    }

    private Precision precision() {
        return switch (schema.logicalType()) {
            case LogicalType.Float16Type _ -> Precision.FLOAT16;
            case LogicalType.IntType type -> ColumnType.ofIntegers(type.bitWidth(), type.isSigned());
            case null, default -> schema.type() == PhysicalType.FLOAT ? Precision.FLOAT : Precision.DOUBLE;
        };
    }

    /** The values of the reader's batch as numbers, for a column of numbers or dates. */
    IntToDoubleFunction numbers(ColumnReader batch) {
        if (value() == ColumnType.Value.DATE) {
            IntFunction<Instant> instants = instants(batch);
            return i -> CellReader.days(instants.apply(i));
        }
        if (schema.logicalType() instanceof LogicalType.DecimalType) {
            IntFunction<String> texts = texts(batch);
            return i -> Double.parseDouble(texts.apply(i));
        }
        return switch (schema.type()) {
            case FLOAT -> {
                float[] values = batch.getFloats();
                yield i -> values[i];
            }
            case DOUBLE -> {
                double[] values = batch.getDoubles();
                yield i -> values[i];
            }
            case INT32, INT64 -> {
                IntToLongFunction integers = integers(batch);
                yield i -> BadCellException.exactly(integers.applyAsLong(i), isUnsigned());
            }
            default -> {
                ByteBuffer halves = ByteBuffer.wrap(batch.getBinaryValues()).order(ByteOrder.LITTLE_ENDIAN);
                int[] offsets = batch.getBinaryStarts();
                yield i -> Float.float16ToFloat(halves.getShort(offsets[i]));
            }
        };
    }

    /** The values of the reader's batch as pandas would print them. */
    IntFunction<String> texts(ColumnReader batch) {
        boolean integer = schema.type() == PhysicalType.INT32 || schema.type() == PhysicalType.INT64;
        if (value() == ColumnType.Value.DATE) {
            IntFunction<Instant> instants = instants(batch);
            return i -> CellReader.text(instants.apply(i));
        }
        if (schema.logicalType() instanceof LogicalType.TimeType time) {
            IntToLongFunction integers = integers(batch);
            return i -> LocalTime.MIDNIGHT
                    .plus(
                            integers.applyAsLong(i),
                            ChronoUnit.valueOf(time.unit().name()))
                    .toString();
        }
        if (integer) {
            IntToLongFunction integers = integers(batch);
            int scale = schema.logicalType() instanceof LogicalType.DecimalType decimal ? decimal.scale() : 0;
            return isUnsigned()
                    ? i -> Long.toUnsignedString(integers.applyAsLong(i))
                    : i -> BigDecimal.valueOf(integers.applyAsLong(i), scale).toPlainString();
        }
        if (schema.type() == PhysicalType.BOOLEAN) {
            boolean[] values = batch.getBooleans();
            return i -> values[i] ? "True" : "False";
        }
        if (precision() != Precision.DOUBLE || schema.type() == PhysicalType.DOUBLE) {
            IntToDoubleFunction numbers = numbers(batch);
            return precision() != Precision.DOUBLE
                    ? i -> Float.toString((float) numbers.applyAsDouble(i))
                    : i -> Double.toString(numbers.applyAsDouble(i));
        }
        byte[][] values = batch.getBinaries();
        return switch (schema.logicalType()) {
            case LogicalType.DecimalType decimal ->
                i -> new BigDecimal(new BigInteger(values[i]), decimal.scale()).toPlainString();
            case LogicalType.UuidType _ ->
                i -> new UUID(
                                ByteBuffer.wrap(values[i]).getLong(),
                                ByteBuffer.wrap(values[i]).getLong(Long.BYTES))
                        .toString();
            case null, default ->
                schema.type() == PhysicalType.BYTE_ARRAY
                        ? i -> new String(values[i], StandardCharsets.UTF_8)
                        : i -> HexFormat.of().formatHex(values[i]);
        };
    }

    private boolean isUnsigned() {
        return schema.logicalType() instanceof LogicalType.IntType type && !type.isSigned();
    }

    private IntToLongFunction integers(ColumnReader batch) {
        if (schema.type() == PhysicalType.INT64) {
            long[] values = batch.getLongs();
            return i -> values[i];
        }
        int[] values = batch.getInts();
        return isUnsigned() ? i -> Integer.toUnsignedLong(values[i]) : i -> values[i];
    }

    private IntFunction<Instant> instants(ColumnReader batch) {
        if (schema.type() == PhysicalType.INT96) {
            // Spark's timestamps: the nanoseconds of the day, and then its Julian number.
            ByteBuffer values = ByteBuffer.wrap(batch.getBinaryValues()).order(ByteOrder.LITTLE_ENDIAN);
            int[] offsets = batch.getBinaryStarts();
            return i -> Instant.EPOCH
                    .plus(values.getInt(offsets[i] + Long.BYTES) - JULIAN_DAY_OF_1970, ChronoUnit.DAYS)
                    .plusNanos(values.getLong(offsets[i]));
        }
        ChronoUnit unit = schema.logicalType() instanceof LogicalType.TimestampType timestamp
                ? ChronoUnit.valueOf(timestamp.unit().name())
                : ChronoUnit.DAYS;
        IntToLongFunction integers = integers(batch);
        return i -> Instant.EPOCH.plus(integers.applyAsLong(i), unit);
    }
}
