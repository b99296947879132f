package dev.kith.io.internal.array;

import dev.kith.Precision;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import java.lang.foreign.MemorySegment;

/** The items of a .npy array of any shape, in C's order. */
public final class NpyValues {
    private final ItemType type;
    private final MemorySegment data;
    private final long[] axes;

    public NpyValues(FileContent content) {
        NpyHeader header = NpyHeader.read(content);
        if (header.fortranOrder()) {
            throw new FormatException(content.name(), "a sparse matrix's arrays must be in C's order");
        }
        type = NpyFile.type(content.name(), header.descriptor());
        data = content.segment(header.length());
        axes = header.axes();
    }

    public long size() {
        return data.byteSize() / type.bytes();
    }

    public long axis(int axis) {
        return axes[axis];
    }

    public boolean isComplex() {
        return type.kind() == 'c';
    }

    public Precision precision() {
        return type.precision();
    }

    public double number(long index) {
        return type.number(data, index * type.bytes());
    }

    public long whole(long index) {
        return (long) number(index);
    }

    public String text(long index) {
        return type.text(data, index * type.bytes());
    }
}
