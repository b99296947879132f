package dev.kith.internal.sketch;

import static dev.kith.internal.kernel.PlaneCounter.BLOCK;
import static dev.kith.internal.kernel.PlaneCounter.STRIP;

import dev.kith.internal.exec.ScratchPool;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.PlaneCounter;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.PackedBits;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The signs of all {@link Sketches} of a segment, transposed, so that one instruction compares a sign of hundreds of
 * rows. Rows are in the order of their residuals' lengths, so that one threshold suits a strip.
 */
public final class SketchPlanes {
    private final Sketches sketches;
    private final PlaneCounter.Layout layout;
    private final int[] order;
    private final double[] lengths;
    private final MemorySegment planes;
    private final ScratchPool<PlaneCounter> counters = new ScratchPool<>();

    public SketchPlanes(Sketches sketches) {
        this.sketches = sketches.complete();
        this.layout = new PlaneCounter.Layout(sketches.size(), sketches.space.rotation.dimensions());
        this.order = IntStream.range(0, sketches.size())
                .boxed()
                .sorted(Comparator.comparingDouble(sketches::length))
                .mapToInt(row -> row)
                .toArray();
        this.lengths = Arrays.stream(order).mapToDouble(sketches::length).toArray();
        this.planes = Memory.allocate(layout.bytes());

        long[] square = new long[Long.SIZE];
        for (int first = 0; first < order.length; first += Long.SIZE) {
            for (int word = 0; word < sketches.space.words(); word++) {
                write(first, word, square);
            }
        }
    }

    public Sketches sketches() {
        return sketches;
    }

    /** Lists the rows whose signs agree with enough of the query's largest coordinates, and returns their number. */
    int list(SketchedQuery query, double limit, int[] rows) {
        PlaneCounter counter = counters.take(() -> new PlaneCounter(planes, layout, true));
        int[] thresholds = new int[layout.strips(0)];
        long[] marks = new long[thresholds.length * STRIP / Long.SIZE];
        int count = 0;
        for (int block = 0; block < layout.blocks(); block++) {
            int first = block * BLOCK;
            int size = Math.min(BLOCK, order.length - first);
            for (int strip = 0; strip * STRIP < size; strip++) {
                int last = Math.min(size, (strip + 1) * STRIP) - 1;
                thresholds[strip] = query.minAgreeing(limit, lengths[first + strip * STRIP], lengths[first + last]);
            }
            var _ = counter.atLeast(block, query.largePlanes(), thresholds, marks);
            marks[(size - 1) / Long.SIZE] &= -1L >>> -size;
            for (int word = 0; word * Long.SIZE < size; word++) {
                for (long left = marks[word]; left != 0; left &= left - 1) {
                    rows[count++] = order[first + word * Long.SIZE + Long.numberOfTrailingZeros(left)];
                }
            }
        }
        counters.giveBack(counter);
        return count;
    }

    /** Writes one word of up to 64 rows. */
    private void write(int first, int word, long[] square) {
        Arrays.setAll(square, i -> first + i < order.length ? sketches.signs(order[first + i], word) : 0);
        PackedBits.transpose(square);
        for (int bit = 0; bit < Long.SIZE; bit++) {
            planes.set(Layouts.LONG, layout.offset(first, word * Long.SIZE + bit), square[bit]);
        }
    }
}
