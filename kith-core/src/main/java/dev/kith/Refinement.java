package dev.kith;

import dev.kith.internal.attribute.AttributeValues;
import dev.kith.internal.attribute.RecordReader;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.segment.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a query does with the nearest rows: keeps one for each value of an attribute, skips earlier pages, or picks
 * diverse ones. It asks for more and more of the nearest until enough are left.
 *
 * @param relevance the weight of nearness in maximal marginal relevance, or NaN for none
 * @param candidates how many rows that picks from, or 0 for the default
 */
record Refinement(@Nullable String distinct, @Nullable Neighbor last, double relevance, int candidates) {
    static final Refinement NONE = new Refinement(null, null, Double.NaN, 0);

    /** The order of every result. A distance of -0.0 equals one of 0.0. */
    static final Comparator<Neighbor> ORDER = (one, other) -> one.distance() == other.distance()
            ? Long.compare(one.id(), other.id())
            : Double.compare(one.distance(), other.distance());

    private static final int GROWTH = 4;
    private static final int CANDIDATES_PER_RESULT = 4;
    private static final int MIN_CANDIDATES = 20;

    Refinement {
        if (last != null && !Double.isNaN(relevance)) {
            throw new IllegalArgumentException("a diversified query has no pages; ask it for more rows instead");
        }
    }

    boolean isNone() {
        return distinct == null && last == null && Double.isNaN(relevance);
    }

    Refinement distinctBy(String attribute) {
        return new Refinement(attribute, last, relevance, candidates);
    }

    Refinement after(Neighbor neighbor) {
        return new Refinement(distinct, neighbor, relevance, candidates);
    }

    Refinement diversify(double weight, int count) {
        if (!(weight >= 0 && weight <= 1)) {
            throw new IllegalArgumentException("the relevance must be from 0 to 1, not " + weight);
        }
        return new Refinement(distinct, last, weight, count);
    }

    /** The results by distance or, if they are diversified, in the order in which they were picked. */
    List<Neighbor> search(Snapshot snapshot, double[] point, Query query) {
        if (Double.isNaN(relevance)) {
            return nearest(snapshot, point, query, query.k);
        }
        long pool = candidates > 0 ? candidates : Math.max(MIN_CANDIDATES, (long) CANDIDATES_PER_RESULT * query.k);
        return diverse(snapshot, nearest(snapshot, point, query, Math.max(query.k, pool)), query.k);
    }

    private List<Neighbor> nearest(Snapshot snapshot, double[] point, Query query, long wanted) {
        for (long depth = distinct == null && last == null ? wanted : 2 * wanted; ; depth *= GROWTH) {
            int k = (int) Math.min(depth, SearchRequest.ALL);
            Neighbors found = SnapshotSearch.one(snapshot, point, query.limit(k).request, query.filter);
            List<Neighbor> kept = keep(snapshot, found, wanted);
            if (kept.size() == wanted || found.size() < k) {
                return kept;
            }
        }
    }

    /** A value whose nearest row was on an earlier page does not come again. */
    private List<Neighbor> keep(Snapshot snapshot, Neighbors found, long wanted) {
        Set<Object> seen = new TreeSet<>(AttributeValues::compare);
        List<Neighbor> kept = new ArrayList<>();
        for (int rank = 0; rank < found.size() && kept.size() < wanted; rank++) {
            Neighbor near = new Neighbor(found.id(rank), found.distance(rank));
            Object value = distinct == null ? null : RecordReader.value(snapshot.record(near.id()), distinct);
            if ((value == null || seen.add(value)) && (last == null || ORDER.compare(near, last) > 0)) {
                kept.add(near);
            }
        }
        return kept;
    }

    private List<Neighbor> diverse(Snapshot snapshot, List<Neighbor> pool, int k) {
        if (pool.isEmpty()) {
            return pool;
        }
        double[][] rows = pool.stream().map(near -> snapshot.row(near.id())).toArray(double[][]::new);
        Scorer scorer = Scorer.of(snapshot.settings().distance(), Vectors.of(rows).rows);
        boolean[] isPicked = new boolean[rows.length];
        double[] gaps = new double[rows.length];
        Arrays.fill(gaps, Double.POSITIVE_INFINITY);
        List<Neighbor> picked = new ArrayList<>();
        for (int best = 0; best >= 0 && picked.size() < k; ) {
            picked.add(pool.get(best));
            isPicked[best] = true;
            scorer.bind(rows[best]);
            best = -1;
            double bestScore = 0;
            for (int i = 0; i < rows.length; i++) {
                if (!isPicked[i]) {
                    gaps[i] = Math.min(gaps[i], scorer.distance(i));
                    double score =
                            (1 - relevance) * gaps[i] - relevance * pool.get(i).distance();
                    if (best < 0 || score > bestScore) {
                        best = i;
                        bestScore = score;
                    }
                }
            }
        }
        return picked;
    }
}
