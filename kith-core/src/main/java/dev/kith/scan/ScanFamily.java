package dev.kith.scan;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code scan}. */
public final class ScanFamily extends Family {
    public ScanFamily() {
        super("scan", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        return new PlainScan(rows, recipe.distance());
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return new PlainScan(Rows.open(sections.under("rows")), distance);
    }
}
