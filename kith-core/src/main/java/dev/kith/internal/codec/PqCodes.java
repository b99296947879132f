package dev.kith.internal.codec;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.LookupKernel;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;

/**
 * The coded rows, list after list, each list in whole blocks. A block holds the first byte of each of its rows, then
 * the second, and so on. It ends with a float for each: twice the product of its centroid and its decoded residual.
 *
 * @param starts the position at which each list starts, and then the number of rows
 * @param firstBlocks the first block of each list, and then the number of blocks
 * @param rows the row at each position
 */
public record PqCodes(int[] starts, int[] firstBlocks, MemorySegment rows, MemorySegment codes) {

    public static PqCodes encode(
            Rows rows,
            QuantizerTransform transform,
            float[] centroids,
            Grouping lists,
            Codebook codebook,
            Workers workers) {
        int[] starts = lists.starts();
        int[] order = lists.items();
        int[] firstBlocks = lists.firstBlocks(BLOCK);

        PqCodes coded = new PqCodes(
                starts,
                firstBlocks,
                Memory.of(order),
                Memory.allocate(firstBlocks[starts.length - 1] * LookupKernel.blockBytes(rowBytes(codebook))));
        Quantizer.encodeAll(
                rows, order, transform, workers, () -> new ProductQuantizer(coded, codebook, centroids, transform));
        return coded;
    }

    public static PqCodes open(Sections sections) {
        return new PqCodes(
                sections.ints("starts"), sections.ints("blocks"), sections.segment("rows"), sections.segment("codes"));
    }

    public void save(Sections sections) {
        sections.put("starts", starts)
                .put("blocks", firstBlocks)
                .put("rows", rows)
                .put("codes", codes);
    }

    static int rowBytes(Codebook codebook) {
        return codebook.subspaces() * codebook.bits() / Byte.SIZE;
    }

    /** The list that holds a position. */
    public static int listOf(int[] starts, int position) {
        int low = 0;
        int high = starts.length - 1;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (starts[middle] <= position) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public int size(int list) {
        return starts[list + 1] - starts[list];
    }

    public int row(int position) {
        return rows.getAtIndex(Layouts.INT, position);
    }

    void write(long place, Codebook codebook, int[] code, float constant) {
        int bytes = rowBytes(codebook);
        long block = place / BLOCK * LookupKernel.blockBytes(bytes);
        long first = block + LookupKernel.byteOf((int) (place % BLOCK));
        for (int i = 0; i < bytes; i++) {
            int value = bytes == code.length ? code[i] : code[2 * i] | code[2 * i + 1] << 4;
            codes.set(Layouts.BYTE, first + (long) i * BLOCK, (byte) value);
        }
        codes.set(Layouts.FLOAT, block + (long) bytes * BLOCK + place % BLOCK * Float.BYTES, constant);
    }
}
