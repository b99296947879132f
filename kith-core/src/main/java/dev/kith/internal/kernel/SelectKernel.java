package dev.kith.internal.kernel;

/** Finds the smallest of a few keys without branching on them. */
public interface SelectKernel {
    SelectKernel INSTANCE = Simd.ENABLED ? new VectorSelect() : new ScalarSelect();

    /** How many low bits of a tag hold the position of its key. */
    int POSITION_BITS = 6;

    int POSITION_MASK = (1 << POSITION_BITS) - 1;

    /** How many tags {@link #insert} keeps. It is at most 32. */
    int capacity();

    /**
     * Inserts the {@link #tag} of each key that the mask selects into a sorted list, from whose end the largest drop.
     *
     * @param fresh whether the list starts empty, whatever the array holds
     */
    void insert(int[] tags, boolean fresh, double[] keys, long mask);

    /** Where the tag of a rank lies in the array of {@link #insert}. */
    int slot(int rank);

    /** The mask of those of the first 16 keys that are at most the limit. */
    long atMost16(double[] keys, double limit);

    /** The mask of those of the first 32 keys that are at most the limit. */
    long atMost32(double[] keys, double limit);

    /** How many of the first {@code count} keys are at most the limit. */
    int countAtMost(double[] keys, int count, double limit);

    /** The bits of a key as a number that sorts as the key does. */
    static long sortable(double key) {
        long bits = Double.doubleToRawLongBits(key);
        return bits ^ (bits >> 63 >>> 1);
    }

    /** The leading bits of a key, followed by its position. Tags sort as keys do unless those differ by under 2^-14. */
    static int tag(double key, int position) {
        return ((int) (sortable(key) >> 32) & ~POSITION_MASK) | position;
    }

    static double fromSortable(long sortable) {
        return Double.longBitsToDouble(sortable ^ (sortable >> 63 >>> 1));
    }
}
