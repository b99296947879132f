package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.CarryKernel.GROUP;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the rows that have at least so many ones in some bit planes. Each round of {@link CarryKernel} divides the
 * counts by 8. One or two carries are left, and the threshold asks for either or for both. Not thread-safe.
 */
public final class PlaneCounter {
    /** The rows of a plane. */
    public static final int ROWS = 512;

    public static final int PLANE_BYTES = ROWS / Byte.SIZE;

    private static final int BITS_PER_ROUND = 3;

    private final MemorySegment planes;
    private final int zeroPlane;
    private final CarryKernel ofPlanes;
    private final CarryKernel ofCarries;
    private final int zeroCarry;
    private final MemorySegment carries;

    /** @param count the planes of a block, which one more of zeros follows */
    public PlaneCounter(MemorySegment planes, int count) {
        this.planes = planes;
        this.zeroPlane = count;
        this.zeroCarry = Math.ceilDiv(count, GROUP);
        this.carries = Arena.ofAuto().allocate((zeroCarry + 1L) * PLANE_BYTES, PLANE_BYTES);
        this.ofPlanes = CarryKernel.of(planes);
        this.ofCarries = CarryKernel.of(carries);
    }

    /** The offsets that each round reads to count the ones in these planes. */
    public int[][] rounds(int[] planeNumbers) {
        List<int[]> rounds = new ArrayList<>(List.of(offsets(planeNumbers, zeroPlane)));
        while (rounds.getLast().length > 2 * GROUP) {
            rounds.add(offsets(
                    IntStream.range(0, rounds.getLast().length / GROUP).toArray(), zeroCarry));
        }
        return rounds.toArray(int[][]::new);
    }

    /**
     * Sets a bit for each row of a block that reaches a threshold, and clears the others.
     *
     * @param threshold from 1 to the number of planes that are counted
     */
    public void atLeast(long blockOffset, int[][] rounds, int threshold, long[] marks) {
        // The lowest bits of minus the threshold start the counters, which rounds it up to a number of last carries.
        ofPlanes.add(planes, blockOffset, rounds[0], -threshold & (GROUP - 1), carries);
        for (int round = 1; round < rounds.length; round++) {
            ofCarries.add(carries, 0, rounds[round], (-threshold >> (BITS_PER_ROUND * round)) & (GROUP - 1), carries);
        }
        boolean needsBoth = threshold > 1 << (BITS_PER_ROUND * rounds.length);
        long second = rounds[rounds.length - 1].length > GROUP ? PLANE_BYTES : 0;
        for (int word = 0; word < ROWS / Long.SIZE; word++) {
            long one = carries.get(Layouts.LONG, (long) word * Long.BYTES);
            long other = carries.get(Layouts.LONG, (long) word * Long.BYTES + second);
            marks[word] = needsBoth ? one & other : one | other;
        }
    }

    private static int[] offsets(int[] numbers, int padding) {
        int[] offsets = new int[Math.ceilDiv(numbers.length, GROUP) * GROUP];
        Arrays.setAll(offsets, i -> (i < numbers.length ? numbers[i] : padding) * PLANE_BYTES);
        return offsets;
    }
}
