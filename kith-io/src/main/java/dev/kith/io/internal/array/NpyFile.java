package dev.kith.io.internal.array;

import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.nio.ByteOrder;

/** Opens numpy's .npy files. Nothing is ever unpickled. */
public final class NpyFile {
    private NpyFile() {}

    public static TableSource open(FileContent content, ReadSettings options) {
        return array(content, content.name(), options);
    }

    static ArraySource array(FileContent content, String name, ReadSettings options) {
        NpyHeader header = NpyHeader.read(content);
        ItemType type = type(name, header.descriptor());
        ArrayShape shape = ArrayShape.of(name, header.axes(), type.bytes(), header.fortranOrder());
        long expected = header.length() + (long) shape.rows() * shape.columns() * type.bytes();
        ArrayShape.requireSize(name, expected, content.size());
        return new ArraySource(name, content.segment(header.length()), type, shape, options);
    }

    /** Reads a descriptor such as {@code <f4}: the byte order, the kind, and the size. */
    static ItemType type(String name, String descriptor) {
        if (descriptor.length() > 2 && "<>|".indexOf(descriptor.charAt(0)) >= 0) {
            char kind = descriptor.charAt(1);
            double size = PlainNumbers.parse(descriptor.substring(2), PlainNumbers.NO_MARK);
            ByteOrder order = descriptor.charAt(0) == '>' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            ItemType type = new ItemType(kind, (int) (kind == 'U' ? size * Integer.BYTES : size), order);
            if (kind != 'g' && type.isSupported()) {
                return type;
            }
        }
        if (descriptor.equals(NpyHeader.RECORDS)) {
            throw new FormatException(name, "a record array cannot be read; save a plain array, or Parquet");
        }
        String items =
                descriptor.endsWith("O") ? "pickled Python objects" : "items of type " + MessageText.quote(descriptor);
        throw new FormatException(name, "the array holds " + items + "; convert it with astype(float) or astype(str)");
    }
}
