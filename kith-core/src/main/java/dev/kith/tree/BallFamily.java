package dev.kith.tree;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code ball-tree}. It takes a user's own distance only if that is declared to be a metric. */
public final class BallFamily extends Family {
    public BallFamily() {
        super("ball-tree", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return !(distance instanceof Distance.Custom custom) || custom.isMetric();
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        return BallBuilder.build(rows, recipe);
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return BallTree.open(sections, distance);
    }
}
