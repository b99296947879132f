package dev.kith.learn.internal.train;

import dev.kith.learn.Choice;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import java.util.List;

/**
 * The choices that one search serves: every weighting, k and adjustment under one scaling. Its cells are numbered in
 * that order, with the ks ascending.
 *
 * @param confidence that of every cell
 */
public record ParameterGrid(
        Scaling scaling, List<Weighting> weightings, int[] ks, double[] adjustments, double confidence) {
    public static ParameterGrid of(Choice choice) {
        return curve(choice, new int[] {choice.k()});
    }

    /** A choice at each of some ks. */
    public static ParameterGrid curve(Choice choice, int[] ks) {
        return new ParameterGrid(
                choice.scaling(),
                List.of(choice.weighting()),
                ks,
                new double[] {choice.adjustment()},
                choice.confidence());
    }

    public int cells() {
        return weightings.size() * ks.length * adjustments.length;
    }

    public int largestK() {
        return ks[ks.length - 1];
    }

    public Choice choice(int cell, double confidence) {
        int pair = cell / adjustments.length;
        return new Choice(
                ks[pair % ks.length],
                scaling,
                weightings.get(pair / ks.length),
                adjustments[cell % adjustments.length],
                confidence);
    }
}
