package dev.kith.internal.cluster;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;
import java.util.stream.IntStream;

/**
 * The rows divided by k-means into lists, some of which may be empty.
 *
 * @param lists the rows of each centroid, in rising order
 * @param spreads for each list, the mean squared distance of its rows from its centroid
 */
public record ListAssignment(Centroids centroids, Grouping lists, float[] spreads) {
    private static final int ROWS_PER_CHUNK = 256;
    private static final int MAX_SAMPLE_FLOATS = 1 << 26;

    /**
     * How hard k-means tries.
     *
     * @param rowsPerList the size of its sample, for each list
     */
    public record Training(int rowsPerList, int iterations) {
        /** For lists that only save work. */
        public static final Training QUICK = new Training(24, 5);

        /** For lists that decide the recall. */
        public static final Training THOROUGH = new Training(64, 10);
    }

    /** Makes at most {@code count} lists. */
    public static ListAssignment build(
            Rows rows, QuantizerTransform transform, int count, Training training, BuildContext context) {
        CodeLayout layout = transform.layout();
        int[] nearest = new int[rows.size()];
        if (count == 1) {
            return new ListAssignment(
                    new Centroids(layout, layout.newPoints(1)), Grouping.of(nearest, rows.size(), 1), new float[1]);
        }
        int wanted = (int) Math.min((long) count * training.rowsPerList, MAX_SAMPLE_FLOATS / layout.stride());
        int[] sample = Sampling.stratified(rows.size(), wanted, context.seed());
        float[] points = transform.points(rows, sample, context.workers());
        Centroids centroids = KMeans.fit(
                points, sample.length, layout, Math.min(count, sample.length), training.iterations, context.workers());
        float[] squares = new float[rows.size()];
        int[] all = IntStream.range(0, rows.size()).toArray();
        context.workers().run("partitioning", rows.size(), ROWS_PER_CHUNK, () -> {
            PointTransformer transformer = new PointTransformer(transform);
            CentroidRanker ranker = new CentroidRanker(centroids);
            return (from, to) -> KMeans.assign(
                    ranker, transformer.rows(rows, all, from, to), 0, to - from, (point, centroid, square) -> {
                        nearest[from + point] = centroid;
                        squares[from + point] = square;
                    });
        });
        Grouping lists = Grouping.of(nearest, rows.size(), centroids.count());
        float[] spreads = new float[centroids.count()];
        for (int row = 0; row < nearest.length; row++) {
            spreads[nearest[row]] += squares[row] / lists.size(nearest[row]);
        }
        return new ListAssignment(centroids, lists, spreads);
    }
}
