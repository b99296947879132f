package dev.kith.internal.codec;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import java.lang.foreign.MemorySegment;

/** The points that a build reads, by number and in any order. */
public interface PointSource {
    /** Reads points. Not thread-safe. */
    interface Reader {
        /** Some of the listed points, {@link CodeLayout#stride} apart, in an array that the next call reuses. */
        float[] read(int[] list, int from, int to);
    }

    int size();

    CodeLayout layout();

    Reader reader();

    /** The points of rows. Projected ones are computed once and kept, unless they are very many. */
    static PointSource of(Rows rows, QuantizerTransform transform, Workers workers) {
        return RowPoints.of(rows, transform, workers);
    }

    /** The points of rows, computed each time that they are read. */
    static PointSource computed(Rows rows, QuantizerTransform transform) {
        return new RowPoints(rows, transform);
    }

    static PointSource of(float[] points, CodeLayout layout) {
        return new StoredPoints(MemorySegment.ofArray(points), layout);
    }

    /** A copy of the listed points. */
    default float[] select(int[] list, Workers workers) {
        int stride = layout().stride();
        float[] points = layout().newPoints(list.length);
        workers.silent().run("sampling", list.length, Quantizer.ROWS_PER_CHUNK / 4, () -> {
            Reader reader = reader();
            return (from, to) ->
                    System.arraycopy(reader.read(list, from, to), 0, points, from * stride, (to - from) * stride);
        });
        return points;
    }
}
