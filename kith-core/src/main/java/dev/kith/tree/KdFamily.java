package dev.kith.tree;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code kd-tree}. A box says nothing about a user's own distance, so it takes only the built-in ones. */
public final class KdFamily extends Family {
    public KdFamily() {
        super("kd-tree", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return !(distance instanceof Distance.Custom);
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        return KdBuilder.build(rows, recipe);
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return KdTree.open(sections, distance);
    }
}
