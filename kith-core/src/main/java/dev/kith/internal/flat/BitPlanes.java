package dev.kith.internal.flat;

import static dev.kith.internal.kernel.PlaneCounter.PLANE_BYTES;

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
 * Sets of columns, transposed: each block has one plane of bits for each column, and then one of zeros. A query reads
 * only the planes of its own ones. Rows are in the order of their sizes, so those of a block have about the same size,
 * and the number of ones that they share with the query decides their Hamming and Jaccard distances.
 *
 * @param order for each position, its row
 * @param summaries for each block, the least and greatest size of a set, and the least row
 */
record BitPlanes(MemorySegment planes, MemorySegment order, int[] summaries, int dimensions, boolean isJaccard)
        implements Prefilter {
    private static final int SUMMARY_INTS = 3;
    private static final int BLOCKS_PER_CHUNK = 16;

    static BitPlanes build(Rows rows, boolean isJaccard, Workers workers) {
        int[] sizes = new int[rows.size()];
        workers.silent().run("counting", rows.size(), BLOCKS_PER_CHUNK * BLOCK, () -> {
            PackedBits bits = new PackedBits(rows.dimensions());
            return (from, to) -> {
                for (int row = from; row < to; row++) {
                    sizes[row] = bits.set(rows, row).count();
                }
            };
        });
        int[] order = Grouping.of(sizes, sizes.length, rows.dimensions() + 1).items();
        int blocks = Math.ceilDiv(rows.size(), BLOCK);
        int[] summaries = new int[SUMMARY_INTS * blocks];
        for (int block = 0; block < blocks; block++) {
            int end = Math.min(order.length, (block + 1) * BLOCK);
            summaries[SUMMARY_INTS * block] = sizes[order[block * BLOCK]];
            summaries[SUMMARY_INTS * block + 1] = sizes[order[end - 1]];
            summaries[SUMMARY_INTS * block + 2] =
                    Arrays.stream(order, block * BLOCK, end).min().orElseThrow();
        }
        MemorySegment planes = Memory.allocate(blocks * blockBytes(rows.dimensions()));
        BitPlanes built = new BitPlanes(planes, Memory.of(order), summaries, rows.dimensions(), isJaccard);
        workers.run("building", rows.size(), BLOCKS_PER_CHUNK * BLOCK, () -> (from, to) -> built.write(rows, from, to));
        return built;
    }

    static BitPlanes open(Sections sections, int dimensions, boolean isJaccard) {
        return new BitPlanes(
                sections.segment("planes"), sections.segment("order"), sections.ints("blocks"), dimensions, isJaccard);
    }

    @Override
    public void save(Sections sections) {
        sections.put("planes", planes).put("order", order).put("blocks", summaries);
    }

    @Override
    public int row(int position) {
        return order.getAtIndex(Layouts.INT, position);
    }

    @Override
    public Supplier<Matcher> matchers() {
        PlaneCounter counter = new PlaneCounter(planes, planeCount(dimensions));
        return () -> new BitMatcher(this, counter);
    }

    long offset(int block) {
        return block * blockBytes(dimensions);
    }

    int minSize(int block) {
        return summaries[SUMMARY_INTS * block];
    }

    int maxSize(int block) {
        return summaries[SUMMARY_INTS * block + 1];
    }

    int minRow(int block) {
        return summaries[SUMMARY_INTS * block + 2];
    }

    /** There is a plane for each bit of the words of {@link PackedBits}. */
    private static int planeCount(int dimensions) {
        return Math.ceilDiv(dimensions, Long.SIZE) * Long.SIZE;
    }

    private static long blockBytes(int dimensions) {
        return (planeCount(dimensions) + 1L) * PLANE_BYTES;
    }

    private void write(Rows rows, int from, int to) {
        PackedBits bits = new PackedBits(dimensions);
        long[][] squares = new long[bits.words().length][Long.SIZE];
        for (int first = from; first < to; first += Long.SIZE) {
            for (int i = 0; i < Long.SIZE; i++) {
                long[] words = bits.set(rows, row(Math.min(to - 1, first + i))).words();
                for (int word = 0; word < words.length; word++) {
                    squares[word][i] = words[word];
                }
            }
            long at = offset(first / BLOCK) + first % BLOCK / Byte.SIZE;
            for (long[] square : squares) {
                transpose(square);
                for (long plane : square) {
                    planes.set(Layouts.LONG, at, plane);
                    at += PLANE_BYTES;
                }
            }
        }
    }

    /** Transposes 64 by 64 bits, by swapping the off-diagonal quarters of ever smaller squares. */
    private static void transpose(long[] square) {
        long mask = 0xFFFF_FFFFL;
        for (int side = Long.SIZE / 2; side > 0; side /= 2, mask ^= mask << side) {
            for (int i = 0; i < Long.SIZE; i = (i + side + 1) & ~side) {
                long differing = (square[i] >>> side ^ square[i + side]) & mask;
                square[i] ^= differing << side;
                square[i + side] ^= differing;
            }
        }
    }
}
