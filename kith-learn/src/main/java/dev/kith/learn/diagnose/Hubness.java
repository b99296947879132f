package dev.kith.learn.diagnose;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How unevenly the rows serve as neighbours. On average each is among the k nearest of k others, but in many dimensions
 * a few hubs are near to almost everything (Radovanović, Nanopoulos and Ivanović, "Hubs in space", 2010).
 *
 * @param skewness of the number of times that each row is a neighbour: about 0 in few dimensions
 * @param orphans the share of rows that are nobody's neighbour
 * @param hubs the rows that are most often a neighbour, the worst first
 * @param histogram how many rows are a neighbour 0 times, once, twice and so on
 */
public record Hubness(double skewness, double orphans, List<Hub> hubs, List<Integer> histogram) {
    private static final int LISTED = 5;

    /** A row of the table, and how many sampled rows have it among their k nearest. */
    public record Hub(int row, int count) {}

    static Hubness measure(DistinctSample sample, int k) {
        int[] counts = sample.occurrences(k);
        List<Hub> hubs = IntStream.range(0, counts.length)
                .mapToObj(row -> new Hub(sample.numbers()[row], counts[row]))
                .sorted(Comparator.comparingInt(hub -> -hub.count()))
                .limit(LISTED)
                .toList();
        int[] histogram = new int[hubs.getFirst().count() + 1];
        double squares = 0;
        double cubes = 0;
        for (int count : counts) {
            histogram[count]++;
            double excess = count - k;
            squares += excess * excess / counts.length;
            cubes += excess * excess * excess / counts.length;
        }
        return new Hubness(
                squares == 0 ? 0 : cubes / Math.pow(squares, 1.5),
                (double) histogram[0] / counts.length,
                hubs,
                Arrays.stream(histogram).boxed().toList());
    }
}
