package dev.kith.learn.internal.vote;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.numeric.RowBatches;
import java.util.AbstractList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the points that fill k places, and all that tie with the last. It widens a search that ends inside a tie. */
public record TieSearch(
        Index index, PointRows members, int k, OptionalDouble radius, boolean sharesTies, Workers workers) {
    /** Searches are widened in batches while their results hold no more than this, and otherwise when they are read. */
    private static final long MAX_WIDENED_NEIGHBORS = 1 << 22;

    public Neighbors search(double[] point) {
        return search(point, firstAsked());
    }

    /** The results in the order of the points. The index and the points must stay open while the list is read. */
    public List<Neighbors> searchAll(Vectors points, Progress progress) {
        int asked = firstAsked();
        List<Neighbors> first = index.searchAll(points, query(asked).progress(progress));
        int[] open = incomplete(first, asked);
        if (open.length == 0) {
            return first;
        }
        @Nullable Neighbors[] found = first.toArray(Neighbors[]::new);
        for (long budget = MAX_WIDENED_NEIGHBORS;
                open.length > 0 && (budget -= (long) open.length * widen(asked)) >= 0; ) {
            asked = widen(asked);
            List<Neighbors> wider = index.searchAll(points.select(open), query(asked));
            for (int i = 0; i < open.length; i++) {
                found[open[i]] = wider.get(i);
            }
            open = RandomDraws.pick(open, incomplete(wider, asked));
        }
        IntStream.of(open).forEach(query -> found[query] = null);
        int next = widen(asked);
        return new AbstractList<>() {
            @Override
            public Neighbors get(int query) {
                Neighbors near = found[query];
                return near != null ? near : search(points.row(query), next);
            }

            @Override
            public int size() {
                return found.length;
            }
        };
    }

    private Neighbors search(double[] point, int asked) {
        Neighbors near = index.search(point, query(asked));
        return isComplete(near, asked, new Neighborhood()) ? near : search(point, widen(asked));
    }

    /** One point more than k shows whether the k-th ties with the next. */
    private int firstAsked() {
        return (int) Math.min(members.points(), sharesTies ? k + 1L : k);
    }

    private int widen(int asked) {
        return Math.min(members.points(), Neighborhood.widen(asked));
    }

    private Query query(int asked) {
        return radius.isPresent() ? Query.within(radius.getAsDouble()).limit(asked) : Query.nearest(asked);
    }

    private int[] incomplete(List<Neighbors> found, int asked) {
        List<int[]> parts = RowBatches.map(found.size(), asked, workers, (from, to) -> {
            Neighborhood scratch = new Neighborhood();
            return IntStream.range(from, to)
                    .filter(query -> !isComplete(found.get(query), asked, scratch))
                    .toArray();
        });
        return parts.stream().flatMapToInt(IntStream::of).toArray();
    }

    private boolean isComplete(Neighbors near, int asked, Neighborhood scratch) {
        return !sharesTies
                || near.size() < asked
                || asked == members.points()
                || !Neighborhood.areTied(near.distance(k - 1), near.distance(asked - 1))
                || !scratch.load(near, rank -> members.count((int) near.id(rank)), true)
                        .reachesLastTier(k);
    }
}
