package dev.kith.learn.internal.train;

import dev.kith.learn.Choice;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import java.util.List;

/**
 * The choices to try. Each scaling needs a search of its own, and that one search serves all its cells: every pair of
 * a weighting and a k, with the ks ascending within each weighting.
 */
public record ParameterGrid(List<Scaling> scalings, List<Weighting> weightings, int[] ks) {
    public static ParameterGrid of(Choice choice) {
        return new ParameterGrid(List.of(choice.scaling()), List.of(choice.weighting()), new int[] {choice.k()});
    }

    public int cells() {
        return weightings.size() * ks.length;
    }

    public boolean isSingle() {
        return scalings.size() * cells() == 1;
    }

    public int largestK() {
        return ks[ks.length - 1];
    }

    public Choice choice(Scaling scaling, int cell) {
        return new Choice(ks[cell % ks.length], scaling, weightings.get(cell / ks.length));
    }

    public Choice first() {
        return choice(scalings.getFirst(), 0);
    }
}
