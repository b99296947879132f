package dev.kith.search;

/**
 * All that a method needs to build an engine, beside the rows.
 *
 * @param expectedQueries about how many queries the engine will answer, which limits what is worth preparing
 */
public record Recipe(Distance distance, Spec spec, long seed, long expectedQueries, Workers workers) {
    public Recipe withSpec(Spec spec) {
        return new Recipe(distance, spec, seed, expectedQueries, workers);
    }
}
