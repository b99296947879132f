package dev.kith.internal.flat;

import static dev.kith.internal.kernel.PlaneCounter.STRIP;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.PlaneCounter;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.PackedBits;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Sets of columns, transposed: a plane of bits for each column, in the layout of {@link PlaneCounter}. A query reads
 * only the planes of its own ones. Rows are in the order of their sizes, so those of a strip have about the same size,
 * and the number of ones that they share with the query decides their Hamming and Jaccard distances.
 *
 * @param order for each position, its row
 * @param summaries for each strip, the least and greatest size of a set, and the least row
 */
record BitPlanes(MemorySegment planes, MemorySegment order, int[] summaries, int dimensions, boolean isJaccard)
        implements Prefilter {
    private static final int SUMMARY_INTS = 3;

    static BitPlanes build(Rows rows, boolean isJaccard, Workers workers) {
        int[] sizes = new int[rows.size()];
        workers.silent().run("counting", rows.size(), PlaneCounter.BLOCK, () -> {
            PackedBits bits = new PackedBits(rows.dimensions());
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    sizes[row] = bits.set(rows, row).count();
                }
            };
        });
        int[] order = Grouping.of(sizes, sizes.length, rows.dimensions() + 1).items();
        int[] summaries = new int[SUMMARY_INTS * Math.ceilDiv(rows.size(), STRIP)];
        for (int first = 0, at = 0; first < order.length; first += STRIP, at += SUMMARY_INTS) {
            int end = Math.min(order.length, first + STRIP);
            summaries[at] = sizes[order[first]];
            summaries[at + 1] = sizes[order[end - 1]];
            summaries[at + 2] = Arrays.stream(order, first, end).min().orElseThrow();
        }
        MemorySegment planes =
                Memory.allocate(layout(rows.size(), rows.dimensions()).bytes());
        BitPlanes built = new BitPlanes(planes, Memory.of(order), summaries, rows.dimensions(), isJaccard);
        workers.run("building", rows.size(), PlaneCounter.BLOCK, () -> (from, to) -> built.write(rows, from, to));
        return built;
    }

    static BitPlanes open(Sections sections, int dimensions, boolean isJaccard) {
        return new BitPlanes(
                sections.segment("planes"), sections.segment("order"), sections.ints("strips"), dimensions, isJaccard);
    }

    @Override
    public void save(Sections sections) {
        sections.put("planes", planes).put("order", order).put("strips", summaries);
    }

    @Override
    public int row(int position) {
        return order.getAtIndex(Layouts.INT, position);
    }

    @Override
    public Supplier<Matcher> matchers() {
        PlaneCounter counter = new PlaneCounter(planes, layout(), false);
        return () -> new BitMatcher(this, counter);
    }

    @Override
    public int blockSize() {
        return PlaneCounter.BLOCK;
    }

    PlaneCounter.Layout layout() {
        return layout((int) (order.byteSize() / Integer.BYTES), dimensions);
    }

    int minSize(int strip) {
        return summaries[SUMMARY_INTS * strip];
    }

    int maxSize(int strip) {
        return summaries[SUMMARY_INTS * strip + 1];
    }

    int minRow(int strip) {
        return summaries[SUMMARY_INTS * strip + 2];
    }

    /** There is a plane for each bit of the words of {@link PackedBits}. */
    private static PlaneCounter.Layout layout(int rows, int dimensions) {
        return new PlaneCounter.Layout(rows, Math.ceilDiv(dimensions, Long.SIZE) * Long.SIZE);
    }

    private void write(Rows rows, int from, int to) {
        PackedBits bits = new PackedBits(dimensions);
        PlaneCounter.Layout layout = layout();
        long[][] squares = new long[bits.words().length][Long.SIZE];
        for (int first = from; first < to; first += Long.SIZE) {
            for (int i = 0; i < Long.SIZE; i++) {
                long[] words = bits.set(rows, row(Math.min(to - 1, first + i))).words();
                for (int word = 0; word < words.length; word++) {
                    squares[word][i] = words[word];
                }
            }
            int plane = 0;
            for (long[] square : squares) {
                PackedBits.transpose(square);
                for (long word : square) {
                    planes.set(Layouts.LONG, layout.offset(first, plane++), word);
                }
            }
        }
    }
}
