package dev.kith.benchmarks.storage;

import dev.kith.Index;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Searches;
import dev.kith.benchmarks.frame.Timed;

/** Queries a second on one thread at k = 10: in one batch, and one for each call. */
record Speed(double batch, double single) {
    private static final double SECONDS = 1;

    static Speed of(Index index, DataSet set) {
        Query query = Query.nearest(Truth.K).threads(1);
        Vectors queries = set.queries();
        double[][] points = DataSet.points(set.checkedQueries());
        return new Speed(
                Timed.best(SECONDS, () -> Searches.batch(index, queries, query)).perSecond(queries.size()),
                Timed.best(SECONDS, () -> Searches.oneByOne(index, points, query))
                        .perSecond(points.length));
    }
}
