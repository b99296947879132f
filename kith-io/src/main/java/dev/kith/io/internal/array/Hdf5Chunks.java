package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.ParallelPass;
import dev.kith.io.internal.source.ReadSettings;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.FillValueMessage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** Assembles a chunked HDF5 array. jHDF leaves unwritten chunks at zero, and misplaces the chunks of some layouts. */
final class Hdf5Chunks {
    // The chunk indexes that list chunks by their number in the array's greatest shape.
    private static final int IMPLICIT = 2;
    private static final int EXTENSIBLE_ARRAY = 4;

    private final String name;
    private final ChunkedDatasetBase dataset;
    private final int[] axes;
    private final int[] chunkAxes;
    private final int itemBytes;
    private final int indexType;

    Hdf5Chunks(String name, ChunkedDatasetBase dataset) {
        this.name = name;
        this.dataset = dataset;
        axes = dataset.getDimensions();
        chunkAxes = dataset.getChunkDimensions();
        itemBytes = dataset.getDataType().getSize();
        indexType = dataset.getHeader().getMessageOfType(DataLayoutMessage.class)
                        instanceof DataLayoutMessage.ChunkedDataLayoutMessageV4 layout
                ? layout.getIndexingType()
                : 0;
    }

    MemorySegment read(long bytes, ReadSettings options) {
        int chunks = 1;
        for (int axis = 0; axis < axes.length; axis++) {
            chunks = Math.multiplyExact(chunks, chunksAlong(axis));
            boolean numbered = indexType >= IMPLICIT && indexType <= EXTENSIBLE_ARRAY;
            if (numbered
                    && axis > 0
                    && Math.ceilDiv(dataset.getMaxSize()[axis], chunkAxes[axis]) != chunksAlong(axis)) {
                throw unreadable("can grow along its columns");
            }
        }
        MemorySegment items = Arena.ofAuto().allocate(bytes, Long.BYTES);
        ParallelPass.run(options, chunks, () -> number -> {
            int[] corner = corner(number);
            copy(LibraryCall.on(name, () -> chunk(corner)), 0, items, 0, corner, 0);
        });
        return items;
    }

    private int chunksAlong(int axis) {
        return Math.ceilDiv(axes[axis], chunkAxes[axis]);
    }

    private int[] corner(int number) {
        int[] corner = new int[axes.length];
        int rest = number;
        for (int axis = axes.length - 1; axis >= 0; axis--) {
            corner[axis] = rest % chunksAlong(axis) * chunkAxes[axis];
            rest /= chunksAlong(axis);
        }
        return corner;
    }

    private byte[] chunk(int[] corner) {
        try {
            return dataset.getDecompressedChunk(corner);
        } catch (HdfException e) {
            String message = String.valueOf(e.getMessage());
            // jHDF has no call that asks whether a chunk was written. Its index lacks the chunk, or has no address for
            // it.
            if (message.startsWith("No chunk") || message.endsWith("address -1")) {
                return unwritten();
            }
            if (e.getCause() != null && e.getCause().getCause() instanceof HdfFilterException filter) {
                throw new FormatException(name, "the array is packed by a filter that Kith lacks", filter);
            }
            throw e;
        }
    }

    private byte[] unwritten() {
        if (indexType == EXTENSIBLE_ARRAY) {
            throw unreadable("can grow, and has chunks that were never written");
        }
        byte[] chunk = new byte[Arrays.stream(chunkAxes).reduce(itemBytes, Math::multiplyExact)];
        for (FillValueMessage fill : dataset.getHeader().getMessagesOfType(FillValueMessage.class)) {
            for (int at = 0; fill.isFillValueDefined() && at < chunk.length; at += itemBytes) {
                fill.getFillValue().get(0, chunk, at, itemBytes);
            }
        }
        return chunk;
    }

    /** Copies the part of a chunk that lies inside the array. The indexes number a slab among those of its axis. */
    private void copy(byte[] chunk, int chunkIndex, MemorySegment items, long arrayIndex, int[] corner, int axis) {
        int count = Math.min(chunkAxes[axis], axes[axis] - corner[axis]);
        int from = chunkIndex * chunkAxes[axis];
        long to = arrayIndex * axes[axis] + corner[axis];
        if (axis == axes.length - 1) {
            if ((from + count) * itemBytes > chunk.length) {
                throw new FormatException(name, "a chunk is cut or damaged");
            }
            MemorySegment.copy(
                    chunk, from * itemBytes, items, ValueLayout.JAVA_BYTE, to * itemBytes, count * itemBytes);
            return;
        }
        for (int i = 0; i < count; i++) {
            copy(chunk, from + i, items, to + i, corner, axis + 1);
        }
    }

    private FormatException unreadable(String layout) {
        return new FormatException(
                name,
                "the array " + layout
                        + ", and the HDF5 library cannot place the chunks of that layout; copy it with h5repack -l CONTI");
    }
}
