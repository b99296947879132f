package dev.kith.internal.collect;

import dev.kith.internal.kernel.SelectKernel;
import java.util.Arrays;
import java.util.function.LongToIntFunction;

/**
 * The candidates of one search, under keys that stand in for their distances and are never negative.
 *
 * <p>It keeps the items with the smallest keys, and all that come close to the last of those. So rounding in a key
 * cannot lose a row, and ties are left for the {@link Collector} to settle. The items are in no order: only the limit
 * is kept up to date, and what has fallen beyond it is dropped now and then.
 */
public final class CandidateBuffer {
    private static final SelectKernel SELECT = SelectKernel.INSTANCE;
    private static final int INFINITE_TAG = SelectKernel.tag(Double.POSITIVE_INFINITY, 0);
    private static final int TAG_STEP = 1 << SelectKernel.POSITION_BITS;

    /** The limit stays above this, since smaller sums of powers may have lost terms to underflow. */
    private static final double MIN_LIMIT = 1e-270;

    private static final int MIN_BATCH = 16;

    private final int[] best = new int[SELECT.capacity()];
    private double[] keys = new double[2 * Long.SIZE];
    private int[] items = new int[keys.length];
    private final LongToIntFunction within = this::within;
    private int size;
    private int keep;
    private int nextCut;
    private double limit;
    private double slack;

    /**
     * Starts again.
     *
     * @param keep how many items are wanted
     * @param limit the largest key that can matter
     * @param slack for keys that are squares, how far the root of one may be from the truth
     */
    public void reset(int keep, double limit, double slack) {
        this.keep = keep;
        this.limit = limit;
        this.slack = slack;
        size = 0;
        nextCut = keep;
    }

    /** The largest key that can still matter. */
    public double limit() {
        return limit;
    }

    public int size() {
        return size;
    }

    public double key(int index) {
        return keys[index];
    }

    public int item(int index) {
        return items[index];
    }

    /** Adds one item. One search uses either this or {@link #addAll}. */
    public void add(double key, int item) {
        append(key, item);
        if (size >= nextCut) {
            cut();
        }
    }

    /** Adds one item, and leaves the limit as it is. */
    public void append(double key, int item) {
        reserve(1);
        keys[size] = key;
        items[size++] = item;
    }

    /** Adds the item {@code firstItem + i} under {@code block[i]}, for each bit i of a mask that is not empty. */
    public void addAll(double[] block, long mask, int firstItem) {
        boolean inRegisters = keep <= best.length;
        if (inRegisters) {
            SELECT.insert(best, size == 0, block, mask);
            lower(best[SELECT.slot(keep - 1)]);
            mask &= SELECT.atMost32(block, limit);
        }
        reserve(Long.SIZE);
        int next = size;
        for (; mask != 0; mask &= mask - 1) {
            int i = Long.numberOfTrailingZeros(mask);
            keys[next] = block[i];
            items[next++] = firstItem + i;
        }
        size = next;
        if (!inRegisters && size >= nextCut) {
            cut();
        }
    }

    /** Lowers the limit, given that as many items as are wanted have at most this key. */
    public void lowerTo(double key) {
        lower(SelectKernel.tag(key, 0));
    }

    /** Brings the limit up to date, and drops what lies beyond it. */
    public void cut() {
        if (size >= keep) {
            lowerTo(keyOfRank(keep, keep + keep / 8));
        }
        retain(-1, limit);
        nextCut = size < keep ? keep : size + Math.max(MIN_BATCH, size / 2);
    }

    /** Drops what lies beyond the limit after {@link #addAll}. */
    public void finish() {
        if (keep <= best.length) {
            retain(-1, limit);
        } else {
            cut();
        }
    }

    /** Drops the keys that are not above {@code floor}, or are above {@code ceiling}, which becomes the limit. */
    public void retain(double floor, double ceiling) {
        limit = Math.min(limit, ceiling);
        // Keys are not negative, so their bits sort as they do, and sign bits replace the unpredictable comparisons.
        long low = Double.doubleToRawLongBits(Math.max(floor, 0)) - (floor < 0 ? 1 : 0);
        long high = limit < 0 ? -1 : Double.doubleToRawLongBits(limit);
        int kept = 0;
        for (int i = 0; i < size; i++) {
            double key = keys[i];
            long bits = Double.doubleToRawLongBits(key);
            keys[kept] = key;
            items[kept] = items[i];
            kept += (int) (((low - bits) & ~(high - bits)) >>> 63);
        }
        size = kept;
    }

    /** Keeps just the wanted number of items and their ties, so that the order of adding leaves no trace. */
    public void cutExactly() {
        if (size > keep) {
            retain(-1, keyOfRank(keep, keep));
        }
    }

    /** A key that from {@code fewest} to {@code most} items are within, or more where they tie. */
    double keyOfRank(int fewest, int most) {
        long low = Long.MAX_VALUE;
        long high = 0;
        for (int i = 0; i < size; i++) {
            long bits = Double.doubleToRawLongBits(keys[i]);
            low = Math.min(low, bits);
            high = Math.max(high, bits);
        }
        return Double.longBitsToDouble(size <= most ? high : RankSelector.smallest(low, high, fewest, most, within));
    }

    private int within(long bits) {
        return SELECT.countAtMost(keys, size, Double.longBitsToDouble(bits));
    }

    private void lower(int tag) {
        double key = keyAbove(tag);
        if (slack != 0) {
            double root = Math.sqrt(key) + 2 * slack;
            key = root * root;
        }
        if (key < limit) {
            limit = key;
        }
    }

    /** A key above all that have this tag, by more than any rounding. */
    private static double keyAbove(int tag) {
        int above = Math.min(tag, INFINITE_TAG - 2 * TAG_STEP) + 2 * TAG_STEP;
        return Double.longBitsToDouble((long) above << 32) + MIN_LIMIT;
    }

    /** A limit that admits every key that rounds to at most {@code key}. */
    public static double limitFor(double key) {
        return keyAbove(SelectKernel.tag(key, 0));
    }

    private void reserve(int more) {
        if (size + more > keys.length) {
            keys = Arrays.copyOf(keys, 2 * keys.length);
            items = Arrays.copyOf(items, keys.length);
        }
    }
}
