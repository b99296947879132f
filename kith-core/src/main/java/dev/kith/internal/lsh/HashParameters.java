package dev.kith.internal.lsh;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.Scorer;
import dev.kith.internal.store.Rows;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Takes the centre, the width of a cell and the number of hashes from a sample of the rows. */
final class HashParameters {
    private static final int SAMPLE = 4096;
    private static final int PROBES = 63;

    /** A cell spans this many typical distances to a nearest neighbour, so that most hashes keep the two together. */
    private static final double NEIGHBOURS_PER_CELL = 3;

    private static final double ROWS_PER_BUCKET = 16;

    private final Distance distance;
    private final SplittableRandom random;
    private final Rows sample;
    private final double[] centre;
    private final double width;

    private HashParameters(Rows rows, BuildContext context) {
        distance = context.distance();
        random = new SplittableRandom(context.seed());
        sample = rows.select(random.ints(SAMPLE, 0, rows.size()).distinct().toArray());
        centre = centre();
        width = distance instanceof Distance.Cosine ? 1 : NEIGHBOURS_PER_CELL * neighbourDistance();
    }

    static HashFunctions functions(Rows rows, BuildContext context, int tables) {
        HashParameters fitting = new HashParameters(rows, context);
        return fitting.draw(tables, context.spec().get("hashes", fitting.hashesFor(rows.size())));
    }

    /** Hyperplanes through the mean split the rows evenly, even where all lie in one orthant. */
    private double[] centre() {
        double[] mean = new double[sample.dimensions()];
        for (int row = 0; row < sample.size(); row++) {
            double[] point = sample.row(row);
            if (distance instanceof Distance.Cosine) {
                Points.direction(point, point);
            }
            for (int i = 0; i < mean.length; i++) {
                mean[i] += point[i] / sample.size();
            }
        }
        return mean;
    }

    /** The median distance from a row to the nearest that differs from it, or 1 if none does. */
    private double neighbourDistance() {
        Scorer scorer = Scorer.of(distance, sample);
        double[] nearest = new double[Math.min(PROBES, sample.size())];
        for (int probe = 0; probe < nearest.length; probe++) {
            scorer.bind(sample.row(probe));
            nearest[probe] = IntStream.range(0, sample.size())
                    .mapToDouble(scorer::distance)
                    .filter(gap -> gap > 0)
                    .min()
                    .orElse(1);
        }
        Arrays.sort(nearest);
        return nearest[nearest.length / 2];
    }

    /** As many hashes as leave a few rows in a bucket, by how often one hash keeps two random rows together. */
    private int hashesFor(int size) {
        HashFunctions trial = draw(1, HashFunctions.MAX_HASHES);
        double[] left = new double[trial.hashes];
        double[] right = new double[trial.hashes];
        double together = 1;
        double pairs = 2;
        for (int row = 1; row < sample.size(); row += 2) {
            trial.project(sample.row(row - 1), left);
            trial.project(sample.row(row), right);
            for (int line = 0; line < trial.hashes; line++, pairs++) {
                together += trial.cell(left[line]) == trial.cell(right[line]) ? 1 : 0;
            }
        }
        double hashes = StrictMath.log(size / ROWS_PER_BUCKET) / StrictMath.log(pairs / together);
        // Fewer lines than dimensions cannot tell near from far, however well they spread the rows.
        int least = Math.min(sample.dimensions(), 4);
        return Math.clamp(Math.round(hashes), least, HashFunctions.MAX_HASHES);
    }

    /** A sum of Cauchy variables spreads as the Manhattan length does, and one of normals as the Euclidean. */
    static double stable(Distance distance, SplittableRandom random) {
        boolean isManhattan =
                distance instanceof Distance.Norm norm && norm.reduction().equals(Reduction.ABSOLUTE);
        return isManhattan ? StrictMath.tan(Math.PI * (random.nextDouble() - 0.5)) : random.nextGaussian();
    }

    private HashFunctions draw(int tables, int hashes) {

        Rows directions = Rows.allocate(RowEncoding.DOUBLE, tables * hashes, sample.dimensions());
        double[] direction = new double[sample.dimensions()];
        for (int line = 0; line < directions.size(); line++) {
            Arrays.setAll(direction, _ -> stable(distance, random));
            directions.write(line, direction);
        }
        double[] offsets = distance instanceof Distance.Cosine
                ? new double[directions.size()]
                : random.doubles(directions.size()).toArray();
        long[] weights = random.longs(directions.size()).toArray();
        return new HashFunctions(distance, hashes, directions, centre, offsets, weights, width);
    }
}
