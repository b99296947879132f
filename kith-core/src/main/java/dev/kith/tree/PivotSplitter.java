package dev.kith.tree;

import dev.kith.kernel.Layouts;
import dev.kith.search.Distance;
import dev.kith.search.Scorer;
import dev.kith.store.Rows;
import java.util.Arrays;

/** Finds two rows far apart, and splits at the median of how much nearer each row is to one than to the other. */
final class PivotSplitter implements Part.Splitter {
    private static final int SAMPLE = 15;

    private final Order order;
    private final Rows places;
    private final Rows originals;
    private final Rows keys;
    private final Scorer first;
    private final Scorer second;
    private final int[] list = new int[Scorer.BLOCK];
    private final double[] toFirst = new double[Scorer.BLOCK];
    private final double[] toSecond = new double[Scorer.BLOCK];

    /** @param keys room for a double for each row, which all threads share */
    PivotSplitter(Order order, Rows places, Rows originals, Rows keys, Distance distance) {
        this.order = order;
        this.places = places;
        this.originals = originals;
        this.keys = keys;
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
        if (Order.differingColumn(places, one, other) < 0) {
            one = order.rows[from];
            other = order.firstDifferent(from, to, places);
            if (other < 0) {
                return order.splitAlike(from, to, originals);
            }
        }
        first.bind(places.row(one));
        second.bind(places.row(other));
        measure(SAMPLE);
        double[] sampled = Arrays.stream(list, 0, SAMPLE)
                .mapToDouble(row -> keys.get(row, 0))
                .sorted()
                .toArray();
        double median = sampled[SAMPLE / 2];
        for (int start = from; start < to; start += list.length) {
            int count = Math.min(list.length, to - start);
            System.arraycopy(order.rows, start, list, 0, count);
            measure(count);
        }
        int middle = order.partition(from, to, keys, 0, median);
        if (middle == from) {
            middle = order.partition(from, to, keys, 0, Math.nextUp(median));
        }
        return middle > from && middle < to ? middle : (from + to) >>> 1;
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

    private void measure(int count) {
        first.score(list, count, toFirst);
        second.score(list, count, toSecond);
        for (int i = 0; i < count; i++) {
            keys.data()
                    .setAtIndex(
                            Layouts.DOUBLE,
                            list[i],
                            Math.min(toFirst[i], Double.MAX_VALUE) - Math.min(toSecond[i], Double.MAX_VALUE));
        }
    }
}
