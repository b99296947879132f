package dev.kith.graph;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code hnsw}. */
public final class GraphFamily extends Family {
    /** The most edges out of a node. */
    static final Setting DEGREE = new Setting("degree", 2, 512);

    private static final int USUAL_DEGREE = 32;

    public GraphFamily() {
        super("hnsw", Accuracy.APPROXIMATE, DEGREE);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        return new GraphBuilder(rows, recipe.spec().get(DEGREE.name(), USUAL_DEGREE), recipe).build();
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return Graph.open(sections, distance, spec.get(DEGREE.name(), USUAL_DEGREE));
    }
}
