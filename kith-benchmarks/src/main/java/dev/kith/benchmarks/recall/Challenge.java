package dev.kith.benchmarks.recall;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One kind of search on a data set's real queries, with its exact answers. */
record Challenge(Vectors queries, Query query, List<Neighbors> truth) {
    static final List<String> NAMES =
            List.of("k = 1", "k = 10", "k = 100", "radius", "50%", "5%", "0.1%", "nearest 50%", "nearest 5%");

    /** Filtered searches are slower, so fewer of them are made one at a time. */
    private static final int SINGLE_QUERIES = 1000;

    /** The challenges of {@link #NAMES}. The last two allow only the rows around one point. */
    static List<Challenge> all(DataSet set) {
        double[] luck = new SplittableRandom(1).doubles(set.base().size()).toArray();
        double[] remoteness = Metric.EUCLIDEAN.distances(set.base().row(0), set.base());
        double[] tenth = IntStream.range(0, set.truth().size())
                .mapToDouble(query -> set.truth().get(query, 9))
                .toArray();
        List<Query> queries = new ArrayList<>(List.of(Query.nearest(1), Query.nearest(10), Query.nearest(100)));
        queries.add(Query.within(quantile(tenth, 0.5)).limit(1000));
        queries.addAll(List.of(lowest(luck, 0.5), lowest(luck, 0.05), lowest(luck, 0.001)));
        queries.addAll(List.of(lowest(remoteness, 0.5), lowest(remoteness, 0.05)));
        try (Index exact = Index.of(set.base())) {
            return queries.stream()
                    .map(query ->
                            new Challenge(set.checkedQueries(), query, exact.searchAll(set.checkedQueries(), query)))
                    .toList();
        }
    }

    double inBatch(Index index) {
        return recall(index.searchAll(queries, query), truth);
    }

    double oneByOne(Index index) {
        return recall(
                IntStream.range(0, SINGLE_QUERIES)
                        .parallel()
                        .mapToObj(i -> index.search(queries.row(i), query))
                        .toList(),
                truth);
    }

    /** The mean over the queries that have any true neighbours. */
    static double recall(List<Neighbors> found, List<Neighbors> truth) {
        return IntStream.range(0, found.size())
                .filter(i -> !truth.get(i).isEmpty())
                .mapToDouble(i -> {
                    int sought = truth.get(i).size();
                    double reach = truth.get(i).distance(sought - 1);
                    return (double) Arrays.stream(found.get(i).distances())
                                    .filter(distance -> distance <= reach)
                                    .count()
                            / sought;
                })
                .average()
                .orElseThrow();
    }

    private static Query lowest(double[] values, double share) {
        double limit = quantile(values, share);
        return Query.nearest(10).where(id -> values[(int) id] < limit);
    }

    private static double quantile(double[] values, double share) {
        return Arrays.stream(values).sorted().toArray()[(int) (share * values.length)];
    }
}
