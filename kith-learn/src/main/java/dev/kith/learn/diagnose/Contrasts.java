package dev.kith.learn.diagnose;

import dev.kith.Vectors;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The contrast in the data, beside that in two tables of the same size that have no structure.
 *
 * @param rows from some of the rows to the others, without any row that is near to a quarter of them
 * @param queries from the given queries to the rows
 * @param shuffled with each column shuffled on its own, which keeps its values and breaks its ties to the others
 * @param normal in independent standard normal columns
 */
public record Contrasts(
        ContrastSummary rows, Optional<ContrastSummary> queries, ContrastSummary shuffled, ContrastSummary normal) {
    private static final int POINTS = 100;

    /** Points without structure are much alike, so fewer tell as much. */
    private static final int BASELINE_POINTS = 40;

    static Contrasts measure(DistinctSample sample, Optional<Vectors> queries, SplittableRandom random) {
        Vectors rows = sample.withoutCentres();
        return new Contrasts(
                summarize(rows, POINTS, rows, sample, random),
                queries.map(given -> summarize(sample.metric().place(given), POINTS, sample.rows(), sample, random)),
                baseline(shuffle(rows, random), sample, random),
                baseline(RandomDraws.normal(rows.size(), rows.dimensions(), random), sample, random));
    }

    /**
     * How many times as much the nearest row stands out from the median one as it does in the shuffled columns. It is
     * about 1 where the columns are independent.
     */
    public double structure() {
        double chance = 1 - shuffled.median().nearness();
        double found = 1 - rows.median().nearness();
        return chance == 0 ? 1 : found / chance;
    }

    private static ContrastSummary baseline(Vectors rows, DistinctSample sample, SplittableRandom random) {
        return summarize(rows, BASELINE_POINTS, rows, sample, random);
    }

    private static ContrastSummary summarize(
            Vectors points, int count, Vectors rows, DistinctSample sample, SplittableRandom random) {
        Vectors some = points.select(RandomDraws.subset(points.size(), count, random));
        return ContrastSummary.measure(some, rows, sample.metric().geometry().between());
    }

    private static Vectors shuffle(Vectors rows, SplittableRandom random) {
        double[][] points = new double[rows.size()][];
        // An inside-out Fisher-Yates shuffle of every column at once.
        for (int row = 0; row < points.length; row++) {
            points[row] = rows.row(row);
            for (int column = 0; column < rows.dimensions(); column++) {
                double[] other = points[random.nextInt(row + 1)];
                double value = points[row][column];
                points[row][column] = other[column];
                other[column] = value;
            }
        }
        return Vectors.generate(
                points.length,
                rows.dimensions(),
                rows.precision(),
                (row, point) -> System.arraycopy(points[row], 0, point, 0, point.length));
    }
}
