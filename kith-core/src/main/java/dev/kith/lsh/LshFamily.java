package dev.kith.lsh;

import dev.kith.kernel.Fold;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code lsh}. */
public final class LshFamily extends Family {
    private static final int DEFAULT_TABLES = 16;

    public LshFamily() {
        super("lsh", Accuracy.APPROXIMATE, new Setting("tables", 1, 256), new Setting("hashes", 1, Hasher.MOST_HASHES));
    }

    @Override
    public boolean supports(Distance distance) {
        return distance instanceof Distance.Cosine
                || (distance instanceof Distance.Norm norm
                        && (norm.fold().equals(Fold.SQUARE) || norm.fold().equals(Fold.ABSOLUTE)));
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        Hasher hasher = Fitting.hasher(rows, recipe, recipe.spec().get("tables", DEFAULT_TABLES));
        return new LshEngine(rows, recipe.distance(), hasher, Buckets.fill(rows, hasher, recipe.workers()));
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return new LshEngine(
                Rows.open(sections.under("rows")),
                distance,
                Hasher.open(sections.under("hasher"), distance),
                Buckets.open(sections.under("buckets")));
    }
}
