package dev.kith.internal.cluster;

import static dev.kith.internal.kernel.ResidualKernel.PANEL_ROWS;

import dev.kith.internal.codec.Estimates;
import dev.kith.internal.codec.ListScorer;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.Grouping;
import java.util.Arrays;
import java.util.stream.Stream;

/** Searches a {@link CentroidIndex} for many points at once, so that they share each cell's codes. Not thread-safe. */
public final class CentroidSearcher {
    private static final DenseKernel DENSE = DenseKernel.INSTANCE;

    /** The estimates of the points that are searched together should stay in the cache. */
    private static final int ESTIMATES_PER_BATCH = 1 << 16;

    /** An estimate within this many times its noise is replaced by the exact distance. */
    private static final float MIN_SIGNAL = 40;

    private final CentroidIndex index;
    private final CentroidRanker cells;
    private final ListScorer scorer;
    private final Nearest nearest;
    private final int[] places;
    private final float[] residual;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final ListScorer.Sink sink = this::keep;
    private float[] all = new float[0];
    private Scan[] scans = new Scan[0];
    private int[] probes = new int[0];
    private int[] points = new int[0];
    private int[] probeOrder = new int[0];
    private int[] scanOfPoint = new int[0];

    /** The centroids that were found for one point, in no order. */
    public static final class Nearest {
        public final int[] centroids;
        public final float[] squares;
        public int count;

        /** The modelled time of finding them. */
        public double nanos;

        private Nearest(int capacity) {
            centroids = new int[capacity];
            squares = new float[capacity];
        }

        /** The place of the least square. */
        public int best() {
            int best = 0;
            for (int i = 1; i < count; i++) {
                best = squares[i] < squares[best] ? i : best;
            }
            return best;
        }
    }

    /** Takes the result for each point. */
    public interface Found {
        void accept(int point, Nearest nearest);
    }

    /** One point's estimates so far, and the panel that each 32 of them came from. */
    private static final class Scan {
        float[] squares = new float[0];
        int[] panels = new int[0];
        int count;
        double nanos;
    }

    public CentroidSearcher(CentroidIndex index) {
        this.index = index;
        this.cells = new CentroidRanker(index.cells());
        this.scorer = index.members().scorer();
        this.nearest = new Nearest(index.count());
        this.places = new int[index.count()];
        this.residual = new float[index.layout().stride()];
    }

    /**
     * Finds at least one, and about {@code wanted}, of the nearest centroids for the first {@code count} listed points.
     *
     * @param breadth about how many centroids to scan for each point
     */
    public void search(float[] all, int[] list, int count, int wanted, int breadth, Found found) {
        this.all = all;
        int cellCount = Math.min(index.cells().count(), Math.ceilDiv(breadth, CentroidIndex.CENTROIDS_PER_CELL));
        int batch =
                Math.max(CentroidRanker.GROUP, ESTIMATES_PER_BATCH / (cellCount * CentroidIndex.CENTROIDS_PER_CELL));
        reserve(Math.min(batch, count), cellCount, all.length / residual.length);
        for (int from = 0; from < count; from += batch) {
            int size = Math.min(batch, count - from);
            chooseCells(list, from, size, cellCount);
            Grouping byCell =
                    Grouping.of(probes, size * cellCount, index.cells().count(), probeOrder);
            for (int i = 0; i < size * cellCount; i++) {
                points[i] = list[from + byCell.items()[i] / cellCount];
            }
            for (int cell = 0; cell < index.cells().count(); cell++) {
                scorer.scan(cell, all, points, byCell.starts()[cell], byCell.starts()[cell + 1], sink);
            }
            for (int i = 0; i < size; i++) {
                select(scans[i], wanted);
                found.accept(list[from + i], nearest);
            }
        }
    }

    private void reserve(int batch, int cellCount, int pointCount) {
        if (scans.length < batch) {
            scans = Stream.generate(Scan::new).limit(batch).toArray(Scan[]::new);
        }
        if (probes.length < batch * cellCount) {
            probes = new int[batch * cellCount];
            points = new int[probes.length];
            probeOrder = new int[probes.length];
        }
        if (scanOfPoint.length < pointCount) {
            scanOfPoint = new int[pointCount];
        }
    }

    private void chooseCells(int[] list, int from, int size, int cellCount) {
        for (int i = 0; i < size; i++) {
            int member = i % CentroidRanker.GROUP;
            if (member == 0) {
                cells.measure(all, list, from + i, Math.min(CentroidRanker.GROUP, size - i));
            }
            cells.nearest(member, cellCount, probes, i * cellCount);
            scanOfPoint[list[from + i]] = i;
            scans[i].count = 0;
            scans[i].nanos = CostModel.projection(residual.length, index.cells().count());
        }
    }

    private void keep(int point, Estimates estimates) {
        measureExactly(point, estimates);
        Scan scan = scans[scanOfPoint[point]];
        if (scan.squares.length < scan.count + estimates.count) {
            scan.squares = Arrays.copyOf(scan.squares, 2 * scan.count + estimates.count);
            scan.panels = Arrays.copyOf(scan.panels, scan.squares.length / PANEL_ROWS);
        }
        System.arraycopy(estimates.squares, 0, scan.squares, scan.count, estimates.count);
        for (int i = 0; i < estimates.count; i += PANEL_ROWS) {
            scan.panels[(scan.count + i) / PANEL_ROWS] = (estimates.firstPosition + i) / PANEL_ROWS;
        }
        scan.count += estimates.count;
        scan.nanos += estimates.nanos;
    }

    private void measureExactly(int point, Estimates estimates) {
        float blur = MIN_SIGNAL * MIN_SIGNAL * estimates.noise * estimates.noise + estimates.bias;
        int count = DENSE.atMost(estimates.squares, 0, estimates.count, blur, places);
        int stride = residual.length;
        for (int i = 0; i < count; i++) {
            int centroid = scorer.row(estimates.firstPosition + places[i]);
            estimates.squares[places[i]] =
                    DENSE.subtract(all, point * stride, index.points(), centroid * stride, stride, residual, stripes);
        }
        estimates.nanos += count * CostModel.floatDistance(stride);
    }

    private void select(Scan scan, int wanted) {
        float limit = wanted == 1
                ? DENSE.least(scan.squares, scan.count)
                : RankSelector.nearRank(scan.squares, scan.count, wanted);
        nearest.count = DENSE.atMost(scan.squares, 0, scan.count, limit, places);
        for (int i = 0; i < nearest.count; i++) {
            nearest.centroids[i] =
                    scorer.row(scan.panels[places[i] / PANEL_ROWS] * PANEL_ROWS + places[i] % PANEL_ROWS);
            nearest.squares[i] = scan.squares[places[i]];
        }
        nearest.nanos = scan.nanos + CostModel.selection(scan.count, nearest.count);
    }
}
