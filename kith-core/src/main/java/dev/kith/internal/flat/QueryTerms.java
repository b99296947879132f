package dev.kith.internal.flat;

import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.SparseRow;

/**
 * The posting lists of a query, in the first {@code count} places of the arrays.
 *
 * @param weights the query's weight in each list
 * @param length the length of the query
 */
record QueryTerms(int[] lists, float[] weights, int count, double length) {
    static QueryTerms of(SparseRow query, Postings postings) {
        double[] direction = query.copyValues();
        double length = Points.direction(direction, direction);
        int[] lists = new int[query.size()];
        float[] weights = new float[query.size()];
        int count = 0;
        for (int entry = 0; entry < query.size(); entry++) {
            lists[count] = postings.list(query.column(entry));
            weights[count] = (float) direction[entry];
            count += lists[count] >= 0 ? 1 : 0;
        }
        return new QueryTerms(lists, weights, count, length);
    }
}
