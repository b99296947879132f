package dev.kith.learn.internal.vote;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Counts a vote as its ballots arrive, nearest first, and knows the leader after each. So one pass over the largest
 * neighbourhood gives the result for every smaller k. Its size follows the classes that get a vote, not all there are.
 */
public final class VoteCounter {
    /** Totals that differ only by the rounding of their sums are tied. */
    private static final double ROUNDING = 1e-12;

    private static final int FIRST_CAPACITY = 4;

    /** Open addressing by label. A slot holds a class's place in the arrays below, plus one. */
    private int[] slots = new int[2 * FIRST_CAPACITY];

    private int[] labels = new int[FIRST_CAPACITY];
    private int[] tiers = new int[FIRST_CAPACITY];
    private double[] totals = new double[FIRST_CAPACITY];
    private int size;
    private int leader;
    private double total;
    private double squares;

    public void clear() {
        squares = 0;
        Arrays.fill(slots, 0);
        size = 0;
        leader = 0;
        total = 0;
    }

    /** Adds a ballot. Its {@code tier} grows with the distance, and is equal among ballots that tie in it. */
    public void add(int label, double weight, int tier) {
        if (weight <= 0) {
            return;
        }
        int place = slots[slot(label)] - 1;
        place = place < 0 ? enter(label, tier) : place;
        squares += weight * (2 * totals[place] + weight);
        totals[place] += weight;
        total += weight;
        if (place != leader && totals[place] > totals[leader] * (winsTie(place) ? 1 - ROUNDING : 1 + ROUNDING)) {
            leader = place;
        }
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int leader() {
        return labels[leader];
    }

    public double share(int label) {
        int place = slots[slot(label)] - 1;
        return place < 0 ? 0 : shareAt(place);
    }

    /** The sum of the squares of the shares. */
    public double sumOfSquares() {
        double sum = squares / (total * total);
        if (Double.isFinite(sum) && squares >= Double.MIN_NORMAL) {
            return sum;
        }
        // The weights were too small or too large to be squared.
        return IntStream.range(0, size)
                .mapToDouble(place -> shareAt(place) * shareAt(place))
                .sum();
    }

    /** The tier of a class's nearest member, which is beyond all others if it has none. */
    public int tier(int label) {
        int place = slots[slot(label)] - 1;
        return place < 0 ? Integer.MAX_VALUE : tiers[place];
    }

    /** The number of classes that have a share. */
    public int size() {
        return size;
    }

    public int labelAt(int place) {
        return labels[place];
    }

    public double shareAt(int place) {
        return totals[place] / total;
    }

    /** A tie goes to the class with the nearest member, and then to the lowest. */
    private boolean winsTie(int place) {
        return tiers[place] == tiers[leader] ? labels[place] < labels[leader] : tiers[place] < tiers[leader];
    }

    private int slot(int label) {
        int mask = slots.length - 1;
        int slot = label & mask;
        while (slots[slot] != 0 && labels[slots[slot] - 1] != label) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int enter(int label, int tier) {
        if (size == labels.length) {
            labels = Arrays.copyOf(labels, 2 * size);
            tiers = Arrays.copyOf(tiers, 2 * size);
            totals = Arrays.copyOf(totals, 2 * size);
            slots = new int[4 * size];
            for (int place = 0; place < size; place++) {
                slots[slot(labels[place])] = place + 1;
            }
        }
        slots[slot(label)] = size + 1;
        labels[size] = label;
        tiers[size] = tier;
        totals[size] = 0;
        return size++;
    }
}
