package dev.kith.learn;

import java.util.List;

/**
 * The choices to try. Each scaling needs a search of its own, and that one search serves all its cells: every pair of
 * a weighting and a k, with the ks ascending within each weighting.
 */
record Grid(List<Scaling> scalings, List<Weighting> weightings, int[] ks) {
    static Grid of(Choice choice) {
        return new Grid(List.of(choice.scaling()), List.of(choice.weighting()), new int[] {choice.k()});
    }

    int cells() {
        return weightings.size() * ks.length;
    }

    boolean isSingle() {
        return scalings.size() * cells() == 1;
    }

    int largestK() {
        return ks[ks.length - 1];
    }

    Choice choice(Scaling scaling, int cell) {
        return new Choice(ks[cell % ks.length], scaling, weightings.get(cell / ks.length));
    }

    Choice first() {
        return choice(scalings.getFirst(), 0);
    }
}
