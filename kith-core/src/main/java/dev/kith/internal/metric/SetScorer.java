package dev.kith.internal.metric;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.store.PackedBits;
import dev.kith.internal.store.Rows;
import org.jspecify.annotations.Nullable;

/** Jaccard distance between dense rows, and Hamming distance between rows of bits, by counting bits. */
public final class SetScorer extends Scorer {
    private final boolean isJaccard;
    private final PackedBits asked;
    private final PackedBits stored;
    private int askedCount;

    /** Takes over while a Hamming query has values other than 0 and 1. */
    private @Nullable Scorer general;

    SetScorer(Rows rows, boolean isJaccard) {
        super(rows);
        this.isJaccard = isJaccard;
        this.asked = new PackedBits(rows.dimensions());
        this.stored = new PackedBits(rows.dimensions());
    }

    /** The distance between two sets that have {@code sizes} members in all, and {@code shared} in common. */
    public static double distance(boolean isJaccard, int sizes, int shared) {
        double differing = sizes - 2 * shared;
        return isJaccard && sizes > 0 ? differing / (sizes - shared) : differing;
    }

    @Override
    public void bind(double[] query) {
        general = asked.set(query) || isJaccard ? null : new NormScorer(rows, Reduction.UNEQUAL);
        askedCount = asked.count();
        if (general != null) {
            general.bind(query);
        }
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        if (general != null) {
            general.score(list, count, distances);
            return;
        }
        for (int i = 0; i < count; i++) {
            stored.set(rows, list[i]);
            distances[i] = distance(isJaccard, askedCount + stored.count(), stored.countShared(asked));
        }
    }
}
