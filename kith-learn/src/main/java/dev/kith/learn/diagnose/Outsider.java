package dev.kith.learn.diagnose;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A query that lies outside the data, so that its neighbours are not like it: it is much farther from every row than
 * rows are from each other, or well beyond a column's range.
 *
 * @param query its number among the queries
 * @param remoteness the distance to its nearest row, over the median such distance among the sampled rows
 * @param column the column whose range it passes by the most, or -1 if it is well beyond none
 */
public record Outsider(int query, double remoteness, int column) {
    /** The share of its range by which a column may be passed. Some queries pass the range of any finite table. */
    private static final double MARGIN = 0.5;

    /** Tests every query, and gives the most remote first. */
    static List<Outsider> find(Vectors queries, Index whole, DistinctSample sample, TableScan scan) {
        MeasuredMetric metric = sample.metric();
        double[] gaps = sample.neighbors().stream()
                .mapToDouble(near -> near.distance(0))
                .toArray();
        double usual = Quantiles.median(gaps);
        double lonely = Quantiles.of(gaps, 0.99);
        double fence = lonely + 2 * (lonely - usual) + MARGIN * usual / 2;
        // A query that is near to a sampled row is near to the data, so only the others need the whole table.
        List<Neighbors> inSample = sample.index().searchAll(metric.place(queries), Query.nearest(1));
        int[] columns = IntStream.range(0, queries.size())
                .map(query -> metric.isAngular() ? -1 : passedColumn(queries.row(query), scan))
                .toArray();
        int[] suspects = IntStream.range(0, queries.size())
                .filter(query -> columns[query] >= 0 || inSample.get(query).distance(0) > fence)
                .toArray();
        List<Neighbors> found = whole.searchAll(queries.select(suspects), Query.nearest(1));
        return IntStream.range(0, suspects.length)
                .mapToObj(i -> new Outsider(
                        suspects[i],
                        metric.geometry().separation(found.get(i).distance(0)) / usual,
                        columns[suspects[i]]))
                .filter(suspect -> suspect.column >= 0 || suspect.remoteness > fence / usual)
                .sorted(Comparator.comparingDouble(outsider -> -outsider.remoteness))
                .toList();
    }

    private static int passedColumn(double[] query, TableScan scan) {
        int worst = -1;
        double worstExcess = MARGIN;
        for (int column = 0; column < query.length; column++) {
            double beyond = Math.max(scan.low()[column] - query[column], query[column] - scan.high()[column]);
            if (beyond > 0 && beyond / scan.range(column) > worstExcess) {
                worst = column;
                worstExcess = beyond / scan.range(column);
            }
        }
        return worst;
    }
}
