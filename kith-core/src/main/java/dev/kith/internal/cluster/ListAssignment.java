package dev.kith.internal.cluster;

import dev.kith.internal.codec.CodeLayout;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.linalg.Sampling;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The rows divided by k-means into lists, some of which may be empty.
 *
 * @param lists the rows of each centroid, in rising order
 * @param radii for each list, the root of the mean squared distance of its rows from its centroid
 */
public record ListAssignment(CentroidIndex centroids, Grouping lists, float[] radii) {
    private static final int ROWS_PER_CHUNK = 512;
    private static final int MAX_SAMPLE_FLOATS = 1 << 26;

    /**
     * How much care the lists get.
     *
     * @param rowsPerList the size of the sample for k-means, for each list
     * @param breadth about how many centroids are scanned for each row
     * @param spills whether a row may join a second list
     */
    public record Training(int rowsPerList, int iterations, int breadth, boolean spills) {
        /** For lists that only save work. */
        public static final Training QUICK = new Training(16, 4, 288, false);

        /** For lists that save only some work, in a job that may be short. */
        public static final Training ROUGH = new Training(12, 3, 96, false);

        /** For lists that decide the recall. */
        public static final Training THOROUGH = new Training(48, 8, 576, false);

        public Training spilling() {
            return new Training(rowsPerList, iterations, breadth, true);
        }
    }

    /** Makes at most {@code count} lists. */
    public static ListAssignment build(PointSource source, int count, Training training, BuildContext context) {
        CodeLayout layout = source.layout();
        Workers workers = context.workers();
        int wanted = (int) Math.min((long) count * training.rowsPerList, MAX_SAMPLE_FLOATS / layout.stride());
        int[] sample = Sampling.stratified(source.size(), wanted, context.seed());
        float[] centroids = KMeans.fit(
                        source.select(sample, workers),
                        sample.length,
                        layout,
                        Math.min(count, sample.length),
                        training.iterations,
                        workers)
                .points();
        return assign(source, CentroidIndex.build(layout, centroids, workers).renumbered(workers), training, workers);
    }

    private static ListAssignment assign(PointSource source, CentroidIndex index, Training training, Workers workers) {
        int copies = training.spills ? 2 : 1;
        // A row that joins no second list has the number after the last.
        int[] lists = new int[Math.multiplyExact(copies, source.size())];
        float[] squares = new float[lists.length];
        int[] all = IntStream.range(0, source.size()).toArray();
        workers.run("partitioning", all.length, ROWS_PER_CHUNK, () -> {
            PointSource.Reader reader = source.reader();
            CentroidSearcher searcher = new CentroidSearcher(index);
            SpillChooser chooser = new SpillChooser(index);
            return (from, to) -> {
                float[] points = reader.read(all, from, to);
                int wanted = training.spills ? SpillChooser.CANDIDATES : 1;
                searcher.search(points, all, to - from, wanted, training.breadth, (point, nearest) -> {
                    int slot = copies * (from + point);
                    int best = nearest.best();
                    lists[slot] = nearest.centroids[best];
                    squares[slot] = nearest.squares[best];
                    if (training.spills) {
                        int second = chooser.choose(points, point, nearest, best);
                        lists[slot + 1] = second < 0 ? index.count() : nearest.centroids[second];
                        squares[slot + 1] = second < 0 ? 0 : nearest.squares[second];
                    }
                });
            };
        });
        return group(
                index, Grouping.of(lists, index.count() + 1, new int[lists.length], workers), squares, copies, workers);
    }

    private static ListAssignment group(
            CentroidIndex index, Grouping slots, float[] squares, int copies, Workers workers) {
        int[] starts = Arrays.copyOf(slots.starts(), index.count() + 1);
        int[] rows = new int[starts[index.count()]];
        float[] radii = new float[index.count()];
        workers.silent()
                .run(
                        "partitioning",
                        radii.length,
                        workers.evenChunk(radii.length, ROWS_PER_CHUNK),
                        () -> (from, to) -> {
                            for (int list = from; list < to; list++) {
                                for (int i = starts[list]; i < starts[list + 1]; i++) {
                                    rows[i] = slots.items()[i] / copies;
                                    radii[list] += squares[slots.items()[i]] / slots.size(list);
                                }
                                radii[list] = (float) Math.sqrt(radii[list]);
                            }
                        });
        return new ListAssignment(index, new Grouping(starts, rows), radii);
    }
}
