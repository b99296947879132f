package dev.kith.internal.tree;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A binary tree of nested balls (Omohundro, 1989; Uhlmann, 1991). It needs only the triangle inequality, so it follows
 * data in any direction and takes a user's metric. Node 0 is the root, and siblings are neighbours.
 *
 * @param places the rows in their space
 * @param radii a double for each node
 * @param links for each node a {@link KdNodes#link}: a leaf's positions, or the first of two children
 * @param rowNumbers the row at each position
 */
record BallTree(
        MetricTransform space,
        Rows rows,
        Rows places,
        Rows centres,
        MemorySegment radii,
        MemorySegment links,
        MemorySegment rowNumbers)
        implements Engine {
    static BallTree open(Sections sections, Distance distance) {
        MetricTransform space = MetricTransform.open(sections, distance);
        Rows rows = Rows.open(sections.under("rows"));
        Rows places = space.isIdentity() ? rows : Rows.open(sections.under("places"));
        return new BallTree(
                space,
                rows,
                places,
                Rows.open(sections.under("centres")),
                sections.segment("radii"),
                sections.segment("links"),
                sections.segment("order"));
    }

    @Override
    public void save(Sections sections) {
        space.save(sections);
        rows.save(sections.under("rows"));
        if (!space.isIdentity()) {
            places.save(sections.under("places"));
        }
        centres.save(sections.under("centres"));
        sections.put("radii", radii).put("links", links).put("order", rowNumbers);
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("ball-tree");
    }

    @Override
    public Searcher searcher() {
        return new BallSearcher(this);
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return ZOrder.of(queries, workers);
    }

    double radius(int node) {
        return radii.getAtIndex(Layouts.DOUBLE, node);
    }

    long link(int node) {
        return links.getAtIndex(Layouts.LONG, node);
    }

    int row(int position) {
        return rowNumbers.getAtIndex(Layouts.INT, position);
    }
}
