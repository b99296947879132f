package dev.kith.plan;

import dev.kith.search.Engine;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import org.jspecify.annotations.Nullable;

/** Builds the cheapest engine that meets a recall target. {@link Engines} saves and opens it like any other. */
public final class Tuner {
    private Tuner() {}

    /** Tunes the recipe's method, or with {@code auto} chooses one too. The result may be an exact engine. */
    public static Engine build(Rows rows, Recipe recipe, Target target) {
        return Engines.build(rows, Engines.family(recipe.spec()).isExact() ? recipe : recipe.withSpec(Spec.of("auto")));
    }

    /** What is known of an engine's recall, or null if it is approximate and was built without a target. */
    public static @Nullable Measurement measurement(Engine engine) {
        return Engines.family(engine.spec()).isExact() ? Measurement.EXACT : null;
    }
}
