package dev.kith.internal.cluster;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.ResidualCodes;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.ResidualKernel;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.store.Sections;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the nearest of many centroids without measuring all. The centroids are themselves clustered, into
 * <em>cells</em>, and a {@link CentroidSearcher} scans the codes of those in the nearest cells.
 *
 * @param points the centroids, {@link CodeLayout#stride} apart
 * @param members the centroids of each cell
 */
public record CentroidIndex(float[] points, Centroids cells, ResidualCodes members) {
    static final int CENTROIDS_PER_CELL = 96;

    private static final int ITERATIONS = 4;

    /** Indexes centroids that are in random order. */
    public static CentroidIndex build(CodeLayout layout, float[] points, Workers workers) {
        int count = points.length / layout.stride();
        Centroids cells = KMeans.fit(
                points, count, layout, Math.ceilDiv(count, CENTROIDS_PER_CELL), ITERATIONS, workers.silent());
        return build(points, cells, workers);
    }

    /** The same centroids, numbered cell by cell. Lists that are scanned in that order meet much the same queries. */
    CentroidIndex renumbered(Workers workers) {
        int positions = members.firstPanels()[cells.count()] * ResidualKernel.PANEL_ROWS;
        int[] order = IntStream.range(0, positions)
                .map(members::row)
                .filter(centroid -> centroid >= 0)
                .toArray();
        return build(PointSource.of(points, layout()).select(order, workers), cells, workers);
    }

    /** Indexes centroids in the given cells, less those that stay empty. */
    static CentroidIndex build(float[] points, Centroids cells, Workers workers) {
        PointSource source = PointSource.of(points, cells.layout());
        Grouping members =
                Grouping.of(KMeans.nearest(points, source.size(), cells, workers), source.size(), cells.count());
        int[] filled = IntStream.range(0, cells.count())
                .filter(cell -> members.size(cell) > 0)
                .toArray();
        float[] kept = PointSource.of(cells.points(), cells.layout()).select(filled, Workers.ONE);
        Grouping keptMembers =
                new Grouping(Arrays.stream(members.starts()).distinct().toArray(), members.items());
        return new CentroidIndex(
                points,
                new Centroids(cells.layout(), kept),
                ResidualCodes.encode(source, kept, keptMembers, workers.silent()));
    }

    /** Format 1 stored the centroids alone, and they are indexed here. */
    public static CentroidIndex open(Sections sections, CodeLayout layout) {
        float[] points = sections.floats("centres");
        if (!sections.has("cells/centres")) {
            return build(layout, points, Workers.ONE);
        }
        Sections stored = sections.under("cells");
        Centroids cells = new Centroids(layout, stored.floats("centres"));
        return new CentroidIndex(points, cells, ResidualCodes.open(stored, layout, cells.points()));
    }

    public void save(Sections sections) {
        members.save(sections.put("centres", points).under("cells").put("centres", cells.points()));
    }

    public CodeLayout layout() {
        return cells.layout();
    }

    public int count() {
        return points.length / layout().stride();
    }
}
