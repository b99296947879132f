package dev.kith.internal.flat;

import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.SparseRow;
import java.util.Arrays;

/**
 * The posting lists of a query, the shortest first.
 *
 * @param weights the query's weight in each list
 * @param rest from each term on, the most that the lists can add to a cosine
 * @param restPostings from each term on, the number of postings
 * @param length the length of the query
 */
record QueryTerms(int[] lists, double[] weights, double[] rest, long[] restPostings, double length) {
    static QueryTerms of(SparseRow query, Postings postings) {
        double[] direction = query.copyValues();
        double length = Points.direction(direction, direction);
        int[] found = new int[query.size()];
        long[] order = new long[query.size()];
        int count = 0;
        for (int entry = 0; entry < query.size(); entry++) {
            found[entry] = postings.list(query.column(entry));
            if (found[entry] >= 0) {
                order[count++] = (long) postings.size(found[entry]) << Integer.SIZE | entry;
            }
        }
        Arrays.sort(order, 0, count);

        QueryTerms terms =
                new QueryTerms(new int[count], new double[count], new double[count + 1], new long[count + 1], length);
        double peaks = 0;
        double squares = 0;
        for (int term = count - 1; term >= 0; term--) {
            int list = found[(int) order[term]];
            double weight = direction[(int) order[term]];
            peaks += Math.abs(weight) * postings.peaks()[list];
            squares += weight * weight;
            terms.lists[term] = list;
            terms.weights[term] = weight;
            // A row's weights have length 1, so by Cauchy and Schwarz it gains no more than the length of the query's.
            terms.rest[term] = Math.min(peaks, Math.sqrt(squares));
            terms.restPostings[term] = terms.restPostings[term + 1] + postings.size(list);
        }
        return terms;
    }

    int count() {
        return lists.length;
    }
}
