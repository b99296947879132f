package dev.kith.plan;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code auto}, which builds whichever exact method suits the rows. */
final class AutoFamily extends Family {
    AutoFamily() {
        super("auto", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        return Engines.build(rows, recipe.withSpec(ExactChoice.choose(rows, recipe)));
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        throw new IllegalArgumentException("a stored engine names the method that was chosen, not auto");
    }
}
