package dev.kith.internal.flat;

import static dev.kith.internal.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.internal.cluster.Centroids;
import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.CodePanels;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;

/**
 * Rows in lists, each coded at about a byte a dimension. A list fills whole panels, and holds the rows farthest from its
 * centroid first: a query that is far from the centroid can stop early.
 *
 * <p>Most lists share the origin, so that a query is coded once for all of them. A <em>tight</em> list is so small beside
 * its distance from the origin that it is coded as residuals from its centroid.
 *
 * @param firstPanels the first panel of each list, and then the number of panels
 * @param rowNumbers the row at each position, or -1
 * @param radii for each panel, how far its rows can be from their centroid
 * @param errors for each list, how far its rows can be from their codes
 * @param tight for each list, 1 if it is tight
 */
record PanelLists(
        Rows rows,
        QuantizerTransform transform,
        Centroids centroids,
        int[] firstPanels,
        CodePanels panels,
        MemorySegment rowNumbers,
        float[] radii,
        float[] errors,
        int[] tight) {

    static PanelLists build(Rows rows, QuantizerTransform transform, int count, BuildContext context) {
        PointSource source = PointSource.of(rows, transform, context.workers());
        float[] centroids = transform.layout().newPoints(1);
        Grouping lists = Grouping.of(new int[rows.size()], rows.size(), 1);
        if (count > 1) {
            ListAssignment assignment = ListAssignment.build(source, count, ListAssignment.Training.ROUGH, context);
            centroids = assignment.centroids().points();
            lists = assignment.lists();
        }
        int[] firstPanels = lists.firstBlocks(PANEL_ROWS);
        int panels = firstPanels[firstPanels.length - 1];
        PanelLists coded = new PanelLists(
                rows,
                transform,
                new Centroids(transform.layout(), centroids),
                firstPanels,
                CodePanels.allocate(transform.layout(), panels),
                Memory.allocate((long) panels * PANEL_ROWS * Integer.BYTES),
                new float[panels],
                new float[firstPanels.length - 1],
                new int[firstPanels.length - 1]);
        PanelListWriter.fill(coded, source, lists, context.workers());
        return coded;
    }

    static PanelLists open(Sections sections, Distance distance) {
        QuantizerTransform transform = QuantizerTransform.open(sections, distance);
        return new PanelLists(
                Rows.open(sections.under("rows")),
                transform,
                new Centroids(transform.layout(), sections.floats("centres")),
                sections.ints("lists"),
                new CodePanels(transform.layout(), sections.segment("codes")),
                sections.segment("order"),
                sections.floats("radii"),
                sections.floats("errors"),
                sections.ints("tight"));
    }

    void save(Sections sections) {
        rows.save(sections.under("rows"));
        transform.save(sections);
        sections.put("centres", centroids.points())
                .put("lists", firstPanels)
                .put("codes", panels.data())
                .put("order", rowNumbers)
                .put("radii", radii)
                .put("errors", errors)
                .put("tight", tight);
    }

    int count() {
        return centroids.count();
    }

    int row(int position) {
        return rowNumbers.getAtIndex(Layouts.INT, position);
    }

    /** A length that no row exceeds, in the units of points; infinity where a projection or clamping hides that. */
    double extent() {
        double extent = transform.projection() == null ? 0 : Double.POSITIVE_INFINITY;
        for (int list = 0; list < count(); list++) {
            if (firstPanels[list] < firstPanels[list + 1]) {
                extent = Math.max(extent, centroids.length(list) * PanelListWriter.ROUNDING + radii[firstPanels[list]]);
            }
        }
        return extent < PointTransformer.LARGEST / 2 ? extent : Double.POSITIVE_INFINITY;
    }

    boolean isTight(int list) {
        return tight[list] == 1;
    }

    /** Where a list's panels end for rows that are at least this far from its centroid. */
    int endPanel(int list, double leastRadius) {
        int low = firstPanels[list];
        int high = firstPanels[list + 1];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (radii[middle] < leastRadius) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
