package dev.kith.tree;

import dev.kith.kernel.Layouts;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Searcher;
import dev.kith.search.Space;
import dev.kith.search.Spec;
import dev.kith.search.Workers;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A binary tree of nested balls (Omohundro, 1989; Uhlmann, 1991). It needs only the triangle inequality, so it follows
 * data in any direction and takes a user's metric. Node 0 is the root, and siblings are neighbours.
 *
 * @param places the rows in their space
 * @param radii a double for each node
 * @param links for each node a {@link Nodes#link}: a leaf's positions, or the first of two children
 * @param rowNumbers the row at each position
 */
record BallTree(
        Space space,
        Rows rows,
        Rows places,
        Rows centres,
        MemorySegment radii,
        MemorySegment links,
        MemorySegment rowNumbers)
        implements Engine {
    static BallTree open(Sections sections, Distance distance) {
        Space space = Space.open(sections, distance);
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
    public Spec spec() {
        return Spec.of("ball-tree");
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
