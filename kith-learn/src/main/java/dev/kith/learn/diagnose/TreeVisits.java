package dev.kith.learn.diagnose;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The share of the sampled rows that each tree visits to answer a query. Near 1, a tree is only a slow scan.
 *
 * @param kdTree the share for a KD-tree
 * @param ballTree the share for a ball tree
 */
public record TreeVisits(double kdTree, double ballTree) {
    private static final int QUERIES = 32;

    /** The queries are rows that are held out of the trees, since a query that is in one finds its way too easily. */
    static TreeVisits measure(DistinctSample sample, int k, int threads, SplittableRandom random) {
        int[] held = RandomDraws.subset(sample.size(), Math.min(QUERIES, Math.ceilDiv(sample.size(), 10)), random);
        Vectors queries = sample.rows().select(held);
        Vectors rows = sample.rows()
                .select(IntStream.range(0, sample.size())
                        .filter(row -> Arrays.binarySearch(held, row) < 0)
                        .toArray());
        Index.Builder builder =
                Index.builder().metric(sample.metric().geometry().between()).threads(threads);
        return new TreeVisits(
                visited(builder.method(Method.kdTree()).build(rows), queries, k),
                visited(builder.method(Method.ballTree()).build(rows), queries, k));
    }

    private static double visited(Index tree, Vectors queries, int k) {
        return tree.cost(queries, Query.nearest(k)).rowsVisited() / tree.size();
    }
}
