package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.PlaneCounter;
import dev.kith.internal.metric.SetScorer;
import dev.kith.internal.store.PackedBits;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Marks the rows of {@link BitPlanes} that share enough ones with a query to be among its neighbours. */
final class BitMatcher implements Prefilter.Matcher {
    private final BitPlanes planes;
    private final PlaneCounter counter;
    private final PackedBits query;
    private int[][] rounds = {};
    private int size;

    /** Whether a row's ones are counted where the query has zeros, since those are fewer. */
    private boolean countsUnshared;

    private int counted;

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
        int[] numbers = IntStream.range(0, planes.dimensions())
                .filter(column -> (point[column] == 0) == countsUnshared)
                .map(PackedBits::bitOf)
                .toArray();
        counted = numbers.length;
        rounds = counter.rounds(numbers);
    }

    @Override
    public void mark(int block, Collector collector, long[] marks) {
        int minSize = planes.minSize(block);
        int maxShared = Math.min(size, planes.maxSize(block));
        int needed = estimateNeeded(size + minSize, collector.bound());
        while (needed <= maxShared && !collector.admits(distance(minSize, needed), planes.minRow(block))) {
            needed++;
        }
        // A row that shares enough ones has fewer than this outside the query.
        int threshold = countsUnshared ? planes.maxSize(block) - needed + 1 : needed;
        if (needed > maxShared || threshold == 0 || threshold > counted) {
            Arrays.fill(marks, needed > maxShared ? 0 : -1);
            return;
        }
        counter.atLeast(planes.offset(block), rounds, threshold, marks);
        for (int word = 0; countsUnshared && word < marks.length; word++) {
            marks[word] = ~marks[word];
        }
        collector.work().visited(Prefilter.BLOCK, CostModel.bitPlanes(counted));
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
