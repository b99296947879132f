package dev.kith.learn.internal.vote;

/**
 * Counts a vote as its ballots arrive, nearest first, and knows the leader after each. So one pass over the largest
 * neighbourhood gives the result for every smaller k.
 */
public final class VoteCounter {
    /** Totals that differ only by the rounding of their sums are tied. */
    private static final double TIE = 1e-12;

    /** For each class, 1 + its place among the classes in order of their nearest member; 0 if it has none. */
    private final int[] places;

    private final int[] classes;
    private final double[] totals;
    private int size;
    private int leader;
    private double total;

    public VoteCounter(int classCount) {
        places = new int[classCount];
        classes = new int[classCount];
        totals = new double[classCount];
    }

    public void clear() {
        for (int place = 0; place < size; place++) {
            places[classes[place]] = 0;
        }
        size = 0;
        leader = 0;
        total = 0;
    }

    public void add(int label, double weight) {
        if (weight == 0) {
            return;
        }
        if (places[label] == 0) {
            classes[size] = label;
            totals[size] = 0;
            places[label] = ++size;
        }
        int place = places[label] - 1;
        totals[place] += weight;
        total += weight;
        // A tie goes to the class with the nearest member, which has the earlier place.
        if (totals[place] > totals[leader] * (place < leader ? 1 - TIE : 1 + TIE)) {
            leader = place;
        }
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int leader() {
        return classes[leader];
    }

    public double share(int label) {
        return places[label] == 0 ? 0 : totals[places[label] - 1] / total;
    }
}
