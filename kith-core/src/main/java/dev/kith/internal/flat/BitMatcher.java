package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.PlaneCounter;
import dev.kith.internal.metric.SetScorer;
import dev.kith.internal.store.PackedBits;
import java.util.stream.IntStream;

/** Marks the rows of {@link BitPlanes} that share enough ones with a query to be among its neighbours. */
final class BitMatcher implements Prefilter.Matcher {
    private final BitPlanes planes;
    private final PlaneCounter counter;
    private final PackedBits query;
    private final int[] thresholds = new int[PlaneCounter.BLOCK / PlaneCounter.STRIP];
    private int[] counted = {};
    private int size;

    /** Whether a row's ones are counted where the query has zeros, since those are fewer. */
    private boolean countsUnshared;

    BitMatcher(BitPlanes planes, PlaneCounter counter) {
        this.planes = planes;
        this.counter = counter;
        this.query = new PackedBits(planes.dimensions());
    }

    /** A value other than 0 and 1 differs from every row, so taking it as 1 can only shorten a Hamming distance. */
    @Override
    public void bind(double[] point) {
        query.set(point);
        size = query.count();
        countsUnshared = size > planes.dimensions() - size;
        counted = IntStream.range(0, planes.dimensions())
                .filter(column -> (point[column] == 0) == countsUnshared)
                .map(column -> 2 * PackedBits.bitOf(column))
                .toArray();
    }

    @Override
    public boolean mark(int block, Collector collector, long[] marks) {
        int first = block * thresholds.length;
        int strips = planes.layout().strips(block);
        for (int i = 0, strip = first; i < strips; i++, strip++) {
            // Rows of one size ascend, so the last strip's threshold is at worst too cautious about ties.
            boolean isSameSize = i > 0 && planes.minSize(strip - 1) == planes.maxSize(strip);
            thresholds[i] = isSameSize ? thresholds[i - 1] : threshold(strip, collector);
        }
        int read = counter.atLeast(block, counted, thresholds, marks);
        for (int word = 0; countsUnshared && word < marks.length; word++) {
            marks[word] = ~marks[word];
        }
        collector.work().visited(read * PlaneCounter.STRIP, read * CostModel.bitPlanes(counted.length));
        return true;
    }

    /** The count that a row of a strip must reach or, if unshared ones are counted, stay below. */
    private int threshold(int strip, Collector collector) {
        int minSize = planes.minSize(strip);
        int maxShared = Math.min(size, planes.maxSize(strip));
        int needed = estimateNeeded(size + minSize, collector.bound());
        while (needed <= maxShared && !collector.admits(distance(minSize, needed), planes.minRow(strip))) {
            needed++;
        }
        if (needed > maxShared) {
            return countsUnshared ? 0 : Integer.MAX_VALUE;
        }
        return countsUnshared ? planes.maxSize(strip) - needed + 1 : needed;
    }

    /** Solves the distance for the number of shared ones, rounded down. */
    private int estimateNeeded(int sizes, double bound) {
        double shared = planes.isJaccard() ? (bound >= 1 ? 0 : sizes * (1 - bound) / (2 - bound)) : (sizes - bound) / 2;
        return (int) Math.max(0, shared);
    }

    /** The least distance of a row of at least this size that shares so many ones. */
    private double distance(int minSize, int shared) {
        return SetScorer.distance(planes.isJaccard(), size + Math.max(minSize, shared), shared);
    }
}
