package dev.kith.io;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.array.NpyHeader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes arrays as numpy's .npy files. Streams are flushed and left open. */
public final class Npy {
    private static final int CHUNK_BYTES = 1 << 16;

    private Npy() {}

    /** Writes points as a 2-D array in their own precision. numpy lacks bfloat16 and bits, which become floats and bytes. */
    public static void write(OutputStream out, Vectors vectors) {
        Vectors dense = vectors.toDense();
        Vectors rows = dense.precision() == Precision.BFLOAT16
                ? dense.to(Precision.FLOAT)
                : dense.precision() == Precision.BIT ? dense.to(Precision.UINT8) : dense;
        String descriptor = switch (rows.precision()) {
            case DOUBLE -> "<f8";
            case FLOAT, BFLOAT16 -> "<f4";
            case FLOAT16 -> "<f2";
            case INT8 -> "|i1";
            case UINT8, BIT -> "|u1";
        };
        write(out, NpyHeader.encode(descriptor, rows.size(), rows.dimensions()), rows.segment(), ValueLayout.JAVA_BYTE);
    }

    /** Writes whole numbers, such as ids, that lie row after row. With no shape, the array has one axis. */
    public static void write(OutputStream out, long[] values, int... shape) {
        write(out, header("<i8", values.length, shape), MemorySegment.ofArray(values), ValueLayout.JAVA_LONG_UNALIGNED);
    }

    /** Writes numbers that lie row after row. With no shape, the array has one axis. */
    public static void write(OutputStream out, double[] values, int... shape) {
        write(out, header("<f8", values.length, shape), MemorySegment.ofArray(values), ValueLayout.JAVA_LONG_UNALIGNED);
    }

    private static byte[] header(String descriptor, int count, int[] shape) {
        if (shape.length == 0) {
            return NpyHeader.encode(descriptor, count);
        }
        if (Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact) != count) {
            throw new IllegalArgumentException(count + " values do not make the shape " + Arrays.toString(shape));
        }
        return NpyHeader.encode(descriptor, Arrays.stream(shape).asLongStream().toArray());
    }

    private static void write(OutputStream out, byte[] header, MemorySegment items, ValueLayout item) {
        byte[] chunk = new byte[CHUNK_BYTES];
        ValueLayout stored = item.withOrder(ByteOrder.LITTLE_ENDIAN);
        try {
            out.write(header);
            for (long offset = 0; offset < items.byteSize(); offset += CHUNK_BYTES) {
                int length = (int) Math.min(CHUNK_BYTES, items.byteSize() - offset);
                MemorySegment.copy(
                        items, item, offset, MemorySegment.ofArray(chunk), stored, 0, length / item.byteSize());
                out.write(chunk, 0, length);
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
