package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.CarryKernel.COUNTER_BYTES;
import static dev.kith.internal.kernel.CarryKernel.GROUP;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Finds the rows that have at least so many ones in some bit planes. Each round of {@link CarryKernel} divides the
 * counts by 8. One or two carries are left, and the threshold asks for either or for both. Not thread-safe.
 *
 * <p>Rows lie in <em>blocks</em>, which hold their planes one after another and then one of zeros. A block is made of
 * whole <em>strips</em>, and each strip has a threshold of its own. Only the last block may be short.
 */
public final class PlaneCounter {
    /** The rows of a strip. */
    public static final int STRIP = 512;

    /** The rows of a full block. Its planes are long enough to be streamed, and an odd number of cache lines apart. */
    public static final int BLOCK = 63 * STRIP;

    private static final int STRIP_WORDS = STRIP / Long.SIZE;
    private static final int STRIP_BYTES = STRIP / Byte.SIZE;
    private static final int BITS_PER_ROUND = 3;

    private final MemorySegment data;
    private final Layout layout;
    private final CarryKernel ofPlanes;
    private final CarryKernel ofCarries;
    private final int zeroCarry;
    private final long carryBytes;

    /** The three planes of the counters, the carries, and a plane of zeros. */
    private final MemorySegment scratch;

    private final long[] second;
    private final long[] offsets = new long[GROUP];

    /** Where the bits of so many rows and planes lie. */
    public record Layout(int rows, int planes) {
        public int blocks() {
            return Math.ceilDiv(rows, BLOCK);
        }

        public int strips(int block) {
            return Math.ceilDiv(Math.min(BLOCK, rows - block * BLOCK), STRIP);
        }

        public long bytes() {
            return (planes + 1L) * Math.ceilDiv(rows, STRIP) * STRIP_BYTES;
        }

        /** The offset of the word that holds a plane's bits for 64 rows, from a multiple of 64 on. */
        public long offset(int row, int plane) {
            int block = row / BLOCK;
            return (planes + 1L) * block * (BLOCK / Byte.SIZE)
                    + (long) plane * strips(block) * STRIP_BYTES
                    + row % BLOCK / Byte.SIZE;
        }
    }

    /** A counter that can count the zeros of a plane only if {@code inverts} is set. */
    public PlaneCounter(MemorySegment data, Layout layout, boolean inverts) {
        this.data = data;
        this.layout = layout;
        this.zeroCarry = Math.ceilDiv(layout.planes, GROUP);
        this.carryBytes = (long) layout.strips(0) * STRIP_BYTES;
        this.scratch = Arena.ofAuto().allocate(carry(zeroCarry + 1), STRIP_BYTES);
        this.second = new long[layout.strips(0) * STRIP_WORDS];
        this.ofPlanes = CarryKernel.of(data, inverts);
        this.ofCarries = CarryKernel.of(scratch, false);
    }

    /**
     * Sets a bit for each row of a block that reaches its strip's threshold, and clears the others.
     *
     * @param planes twice the number of each plane to count, plus 1 if its zeros count in place of its ones
     * @return how many strips had to be counted
     */
    public int atLeast(int block, int[] planes, int[] thresholds, long[] marks) {
        int from = 0;
        int to = layout.strips(block);
        while (from < to && isTrivial(thresholds[from], planes)) {
            from++;
        }
        while (from < to && isTrivial(thresholds[to - 1], planes)) {
            to--;
        }
        int carried = from == to ? 0 : addPlanes(block, planes, thresholds, from, to);
        int shift = BITS_PER_ROUND;
        for (; carried > 2; shift += BITS_PER_ROUND) {
            startCounters(thresholds, from, to, shift);
            carried = addCarries(carried, (to - from) * STRIP_BYTES);
        }
        int words = (to - from) * STRIP_WORDS;
        MemorySegment.copy(scratch, Layouts.LONG, carry(0), marks, from * STRIP_WORDS, words);
        MemorySegment.copy(scratch, Layouts.LONG, carry(carried == 2 ? 1 : 0), second, from * STRIP_WORDS, words);
        for (int first = 0, end, strips = layout.strips(block); first < strips; first = end) {
            end = endOfEqual(thresholds, first, strips);
            if (isTrivial(thresholds[first], planes)) {
                Arrays.fill(marks, first * STRIP_WORDS, end * STRIP_WORDS, thresholds[first] > 0 ? 0 : -1);
            } else {
                join(marks, first * STRIP_WORDS, end * STRIP_WORDS, thresholds[first] > 1 << shift);
            }
        }
        return to - from;
    }

    private void join(long[] marks, int from, int to, boolean needsBoth) {
        long either = needsBoth ? 0 : -1;
        for (int word = from; word < to; word++) {
            marks[word] = (marks[word] & second[word]) | ((marks[word] | second[word]) & either);
        }
    }

    private static int endOfEqual(int[] thresholds, int first, int to) {
        int end = first + 1;
        while (end < to && thresholds[end] == thresholds[first]) {
            end++;
        }
        return end;
    }

    private long carry(int number) {
        return BITS_PER_ROUND * COUNTER_BYTES + number * carryBytes;
    }

    private static boolean isTrivial(int threshold, int[] planes) {
        return threshold < 1 || threshold > planes.length;
    }

    /** Returns the number of carries. */
    private int addPlanes(int block, int[] planes, int[] thresholds, int from, int to) {
        startCounters(thresholds, from, to, 0);
        long base = layout.offset(block * BLOCK + from * STRIP, 0);
        long stride = (long) layout.strips(block) * STRIP_BYTES;
        int groups = Math.ceilDiv(planes.length, GROUP);
        for (int group = 0; group < groups; group++) {
            for (int i = 0, next = group * GROUP; i < GROUP; i++, next++) {
                int entry = next < planes.length ? planes[next] : 2 * layout.planes;
                offsets[i] = base + (entry >> 1) * stride + (entry & 1);
            }
            ofPlanes.add(data, offsets, (to - from) * STRIP_BYTES, scratch, carry(group));
        }
        return groups;
    }

    private int addCarries(int count, int bytes) {
        int groups = Math.ceilDiv(count, GROUP);
        for (int group = 0; group < groups; group++) {
            for (int i = 0, next = group * GROUP; i < GROUP; i++, next++) {
                offsets[i] = carry(next < count ? next : zeroCarry);
            }
            ofCarries.add(scratch, offsets, bytes, scratch, carry(group));
        }
        return groups;
    }

    /** Three bits of minus the threshold start a round's counters, which rounds it up to a number of last carries. */
    private void startCounters(int[] thresholds, int from, int to, int shift) {
        for (int first = from, end; first < to; first = end) {
            end = endOfEqual(thresholds, first, to);
            for (int bit = 0; bit < BITS_PER_ROUND; bit++) {
                byte value = (byte) -((-thresholds[first] >> (shift + bit)) & 1);
                long at = bit * COUNTER_BYTES + (long) (first - from) * STRIP_BYTES;
                scratch.asSlice(at, (long) (end - first) * STRIP_BYTES).fill(value);
            }
        }
    }
}
