package dev.kith.internal.tree;

import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;

/** Finds two rows far apart, and splits at the median of how much nearer each row is to one than to the other. */
final class PivotSplitter implements SplitNode.Splitter {
    private static final int SAMPLE = 15;

    private final RowPermutation order;
    private final Rows places;
    private final Rows originals;
    private final RangePartitioner cutter;
    private final Scorer first;
    private final Scorer second;
    private final int[] list = new int[Scorer.BLOCK];
    private final double[] toFirst = new double[Scorer.BLOCK];
    private final double[] toSecond = new double[Scorer.BLOCK];

    PivotSplitter(RowPermutation order, Rows places, Rows originals, Distance distance) {
        this.order = order;
        this.places = places;
        this.originals = originals;
        this.cutter = new RangePartitioner(order);
        this.first = Scorer.of(distance, places);
        this.second = Scorer.of(distance, places);
    }

    @Override
    public int split(int from, int to) {
        for (int i = 0; i < SAMPLE; i++) {
            list[i] = order.sample(from, to, i, SAMPLE);
        }
        int one = farthestFrom(list[0]);
        int other = farthestFrom(one);
        if (RowPermutation.differingColumn(places, one, other) < 0) {
            one = order.rows[from];
            other = order.firstDifferent(from, to, places);
            if (other < 0) {
                return order.splitAlike(from, to, originals);
            }
        }
        first.bind(places.row(one));
        second.bind(places.row(other));
        int size = to - from;
        double[] keys = cutter.keys(size);
        for (int done = 0; done < size; done += list.length) {
            int count = Math.min(list.length, size - done);
            System.arraycopy(order.rows, from + done, list, 0, count);
            first.score(list, count, toFirst);
            second.score(list, count, toSecond);
            for (int i = 0; i < count; i++) {
                keys[done + i] = Math.min(toFirst[i], Double.MAX_VALUE) - Math.min(toSecond[i], Double.MAX_VALUE);
            }
        }
        double span = first.distance(other);
        int middle = cutter.cut(from, to, size / 2 - size / 16, size / 2 + size / 16, -span, span);
        return middle < to ? middle : (from + to) >>> 1;
    }

    private int farthestFrom(int row) {
        first.bind(places.row(row));
        first.score(list, SAMPLE, toFirst);
        int farthest = 0;
        for (int i = 1; i < SAMPLE; i++) {
            farthest = toFirst[i] > toFirst[farthest] ? i : farthest;
        }
        return list[farthest];
    }
}
