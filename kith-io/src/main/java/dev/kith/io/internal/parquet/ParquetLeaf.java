package dev.kith.io.internal.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.ColumnSchema;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.CellKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** Gives the stored values of one Parquet column their meaning, as numbers or as text. */
record ParquetLeaf(ColumnSchema schema) {
    private static final double SECONDS_A_DAY = 86_400;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    boolean isList() {
        return schema.maxRepetitionLevel() > 0;
    }

    /** The name, without the levels that Parquet puts inside a list. */
    String name() {
        List<String> path = schema.fieldPath().elements();
        boolean standardList =
                isList() && path.size() > 2 && path.get(path.size() - 2).equals("list");
        return String.join(".", standardList ? path.subList(0, path.size() - 2) : path)
                .strip();
    }

    /** What a single value is. */
    CellKind kind() {
        return switch (schema.logicalType()) {
            case LogicalType.DateType _, LogicalType.TimestampType _ -> CellKind.DATE;
            case LogicalType.DecimalType _, LogicalType.Float16Type _, LogicalType.IntType _ -> CellKind.NUMBER;
            case null ->
                switch (schema.type()) {
                    case INT32, INT64, FLOAT, DOUBLE -> CellKind.NUMBER;
                    case INT96 -> CellKind.DATE;
                    case BOOLEAN, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> CellKind.TEXT;
                };
            default -> CellKind.TEXT;
        };
    }

    boolean fitsFloat() {
        return schema.type() == PhysicalType.FLOAT
                || schema.logicalType() instanceof LogicalType.Float16Type
                || (schema.logicalType() instanceof LogicalType.IntType type && type.bitWidth() <= Short.SIZE);
    }

    /** The values of the reader's batch as numbers, for a column of numbers or dates. */
    IntToDoubleFunction numbers(ColumnReader batch) {
        if (kind() == CellKind.DATE) {
            IntFunction<Instant> instants = instants(batch);
            return i -> {
                Instant instant = instants.apply(i);
                return (instant.getEpochSecond() + instant.getNano() / 1e9) / SECONDS_A_DAY;
            };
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
        if (kind() == CellKind.DATE) {
            IntFunction<Instant> instants = instants(batch);
            return i -> instants.apply(i).toString().replace("T00:00:00Z", "");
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
        if (fitsFloat() || schema.type() == PhysicalType.DOUBLE) {
            IntToDoubleFunction numbers = numbers(batch);
            return fitsFloat()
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
