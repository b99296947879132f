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
import java.util.Arrays;

/**
 * Product codes of residuals (Jégou, Douze and Schmid, 2011), each list in whole blocks. A block holds the first byte of
 * each of its rows, then the second, and so on. It ends with a float for each row, which {@link PqScorer} explains.
 *
 * @param scales for each list, what its codewords are multiplied by, so that one codebook fits tight and wide lists
 * @param noise the typical error of an estimated distance in a list of scale 1
 * @param starts the position at which each list starts, and then the number of rows
 * @param firstBlocks the first block of each list, and then the number of blocks
 * @param rows the row at each position
 */
public record PqCodes(
        CodeLayout layout,
        float[] centroids,
        float[] scales,
        Codebook codebook,
        float noise,
        int[] starts,
        int[] firstBlocks,
        MemorySegment rows,
        MemorySegment codes)
        implements ListCodes {

    private static final double MIN_DEVIATIONS = 1.25;

    public static PqCodes encode(
            Rows rows,
            QuantizerTransform transform,
            float[] centroids,
            float[] scales,
            Grouping lists,
            Codebook codebook,
            float noise,
            Workers workers) {
        int[] firstBlocks = lists.firstBlocks(BLOCK);
        PqCodes coded = new PqCodes(
                transform.layout(),
                centroids,
                scales,
                codebook,
                noise,
                lists.starts(),
                firstBlocks,
                Memory.of(lists.items()),
                Memory.allocate(firstBlocks[lists.count()] * LookupKernel.blockBytes(codebook.codeBytes())));
        Quantizer.encodeAll(rows, lists.items(), transform, workers, () -> new ProductQuantizer(coded));
        return coded;
    }

    /** In format 1, every list has the scale 1. */
    public static PqCodes open(Sections sections, CodeLayout layout, float[] centroids) {
        Sections stored = sections.under("codes");
        float[] ones = new float[centroids.length / layout.stride()];
        Arrays.fill(ones, 1);
        return new PqCodes(
                layout,
                centroids,
                stored.has("scales") ? stored.floats("scales") : ones,
                Codebook.open(sections.under("codebook")),
                (float) sections.doubles("noise")[0],
                stored.ints("starts"),
                stored.ints("blocks"),
                stored.segment("rows"),
                stored.segment("codes"));
    }

    @Override
    public void save(Sections sections) {
        codebook.save(sections.under("codebook"));
        sections.put("noise", new double[] {noise})
                .under("codes")
                .put("scales", scales)
                .put("starts", starts)
                .put("blocks", firstBlocks)
                .put("rows", rows)
                .put("codes", codes);
    }

    @Override
    public ListScorer scorer() {
        return new PqScorer(this);
    }

    @Override
    public boolean sharesScans() {
        return false;
    }

    @Override
    public double deviations(double thoroughness) {
        return MIN_DEVIATIONS + Math.sqrt(thoroughness);
    }

    /** The columns that the codes cover. Past the dimension of the rows, they are zero. */
    int columns() {
        return Math.min(layout.stride(), codebook.columns());
    }

    int size(int list) {
        return starts[list + 1] - starts[list];
    }

    int row(int position) {
        return rows.getAtIndex(Layouts.INT, position);
    }

    void write(long place, int[] code, float constant) {
        int bytes = codebook.codeBytes();
        long block = place / BLOCK * LookupKernel.blockBytes(bytes);
        long first = block + LookupKernel.byteOf((int) (place % BLOCK));
        for (int i = 0; i < bytes; i++) {
            int value = bytes == code.length ? code[i] : code[2 * i] | code[2 * i + 1] << 4;
            codes.set(Layouts.BYTE, first + (long) i * BLOCK, (byte) value);
        }
        codes.set(Layouts.FLOAT, block + (long) bytes * BLOCK + place % BLOCK * Float.BYTES, constant);
    }
}
