package dev.kith.internal.codec;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.util.function.Supplier;

/**
 * Encodes points into a table of codes. Not thread-safe.
 *
 * <p>Only encoding is behind this interface. Each layout of codes is scanned by its own kernel, a block at a time.
 */
public interface Quantizer {
    int ROWS_PER_CHUNK = 256;

    /** Stores the code of one of the points, which lie {@link CodeLayout#stride} apart, at a position of the table. */
    void encode(float[] points, int point, int position);

    /** Encodes the row {@code order[p]} at each position p, with a quantizer for each thread. */
    static void encodeAll(
            Rows rows, int[] order, QuantizerTransform transform, Workers workers, Supplier<Quantizer> quantizers) {
        workers.run("encoding", order.length, ROWS_PER_CHUNK, () -> {
            PointTransformer transformer = new PointTransformer(transform);
            Quantizer quantizer = quantizers.get();
            return (from, to) -> {
                float[] points = transformer.rows(rows, order, from, to);
                for (int position = from; position < to; position++) {
                    quantizer.encode(points, position - from, position);
                }
            };
        });
    }
}
