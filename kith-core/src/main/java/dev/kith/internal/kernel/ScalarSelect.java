package dev.kith.internal.kernel;

import java.util.Arrays;

/** The scalar twin of {@link VectorSelect}. */
final class ScalarSelect implements SelectKernel {
    private static final int CAPACITY = 16;

    @Override
    public int capacity() {
        return CAPACITY;
    }

    @Override
    public void insert(int[] tags, boolean fresh, double[] keys, long mask) {
        if (fresh) {
            Arrays.fill(tags, 0, CAPACITY, Integer.MAX_VALUE);
        }
        for (; mask != 0; mask &= mask - 1) {
            int position = Long.numberOfTrailingZeros(mask);
            int tag = SelectKernel.tag(keys[position], position);
            for (int rank = CAPACITY - 1; rank >= 0 && tag < tags[rank]; rank--) {
                tags[rank] = rank == 0 ? tag : Math.max(tag, tags[rank - 1]);
            }
        }
    }

    @Override
    public int slot(int rank) {
        return rank;
    }

    @Override
    public long atMost16(double[] keys, double limit) {
        return atMost(keys, 16, limit);
    }

    @Override
    public long atMost32(double[] keys, double limit) {
        return atMost(keys, 32, limit);
    }

    private static long atMost(double[] keys, int count, double limit) {
        long mask = 0;
        for (int i = 0; i < count; i++) {
            mask |= (keys[i] <= limit ? 1L : 0L) << i;
        }
        return mask;
    }

    @Override
    public int countAtMost(double[] keys, int count, double limit) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            found += keys[i] <= limit ? 1 : 0;
        }
        return found;
    }
}
