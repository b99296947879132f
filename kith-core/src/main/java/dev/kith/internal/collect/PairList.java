package dev.kith.internal.collect;

import java.util.Arrays;
import java.util.List;

/** Pairs of rows with their distances, in the order in which they were found. Not thread-safe. */
public final class PairList {
    int[] firsts;
    int[] seconds;
    double[] distances;
    int size;

    public PairList(int capacity) {
        firsts = new int[capacity];
        seconds = new int[firsts.length];
        distances = new double[firsts.length];
    }

    public int size() {
        return size;
    }

    /** Pairs a row with each that a collector holds. The lower of two rows becomes the first. */
    public void addAll(int row, Collector others) {
        int end = Math.addExact(size, others.size());
        if (end > firsts.length) {
            firsts = Arrays.copyOf(firsts, Math.max(end, size + size / 2));
            seconds = Arrays.copyOf(seconds, firsts.length);
            distances = Arrays.copyOf(distances, firsts.length);
        }
        for (int i = 0; size < end; i++, size++) {
            // Which is lower is a toss-up, so no branch decides it.
            int gap = others.row(i) - row;
            int below = gap & (gap >> 31);
            firsts[size] = row + below;
            seconds[size] = others.row(i) - below;
            distances[size] = others.distance(i);
        }
    }

    static PairList join(List<PairList> parts) {
        PairList all = new PairList(
                Math.toIntExact(parts.stream().mapToLong(PairList::size).sum()));
        for (PairList part : parts) {
            System.arraycopy(part.firsts, 0, all.firsts, all.size, part.size);
            System.arraycopy(part.seconds, 0, all.seconds, all.size, part.size);
            System.arraycopy(part.distances, 0, all.distances, all.size, part.size);
            all.size += part.size;
        }
        return all;
    }
}
