package dev.kith.internal.sketch;

import dev.kith.internal.exec.ScratchPool;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.linalg.RandomRotation;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The centre and the random rotation that sketches share, so that a query is prepared once for all segments. */
public final class SketchSpace {
    /** How many rows the centre should be taken from. */
    public static final int SAMPLE = 256;

    /** With fewer bits, a sketch rules out too little. */
    private static final int MIN_DIMENSIONS = 64;

    /** A row that is this many times as long as the median one does not move the centre. */
    private static final int OUTLIER_FACTOR = 4;

    final Distance distance;
    final double[] centre;
    final RandomRotation rotation;

    /** By how many standard deviations an estimate may be too far. */
    final double deviations;

    private final ScratchPool<SketchSearcher> searchers = new ScratchPool<>();

    /** A space in which searches find at least a share {@code recall} of the neighbours, whatever the query. */
    public SketchSpace(Rows sample, Distance distance, double recall, long seed) {
        this.distance = distance;
        this.centre = centre(sample, distance instanceof Distance.Cosine);
        this.rotation = RandomRotation.of(sample.dimensions(), seed);
        // About the normal quantile at which each of the two tests loses half the allowed share of the farthest
        // neighbours. Nearer ones are lost far less often.
        this.deviations = Math.sqrt(2 * StrictMath.log(2 / (1 - recall))) - 0.6;
    }

    /** Whether dense rows of this kind can be sketched. */
    public static boolean suits(Distance distance, int dimensions) {
        return dimensions >= MIN_DIMENSIONS
                && (distance.equals(Distance.EUCLIDEAN)
                        || distance instanceof Distance.Cosine
                        || distance instanceof Distance.Dot);
    }

    public SketchSearcher takeSearcher() {
        return searchers.take(() -> new SketchSearcher(this));
    }

    public void giveBack(SketchSearcher searcher) {
        searchers.giveBack(searcher);
    }

    /** The longs that hold a sketch's bits. */
    int words() {
        return rotation.dimensions() / Long.SIZE;
    }

    private static double[] centre(Rows sample, boolean ofDirections) {
        double[][] directions = new double[sample.size()][sample.dimensions()];
        double[] lengths = IntStream.range(0, sample.size())
                .mapToDouble(row -> Points.direction(sample.row(row), directions[row]))
                .map(length -> ofDirections ? 1 : length)
                .toArray();
        double longest = OUTLIER_FACTOR * Arrays.stream(lengths).sorted().toArray()[lengths.length / 2];
        int[] usual = IntStream.range(0, lengths.length)
                .filter(row -> lengths[row] <= longest)
                .toArray();
        double[] centre = new double[sample.dimensions()];
        for (int row : usual) {
            for (int i = 0; i < centre.length; i++) {
                centre[i] += directions[row][i] * (lengths[row] / usual.length);
            }
        }
        return centre;
    }
}
