package dev.kith.benchmarks.wide;

import dev.kith.Precision;
import dev.kith.SparseBuilder;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** How generated rows are spread. */
enum Shape {
    /** Even in the unit cube. */
    UNIFORM,
    /** Independent normal columns: the hardest case for any bound. */
    NORMAL,
    /** Normal clouds of unequal size and spread. */
    CLUSTERS,
    /** A curved sheet of four dimensions, with a little noise. */
    SURFACE,
    /** Only the values 0, 1 and 2, so that ties abound. */
    DUPLICATES,
    /** Many exact copies of a few rows, and a stray row now and then. */
    COPIES,
    /** Latitudes and longitudes around towns. */
    GLOBE,
    /** Clusters of whole numbers from 0 to 127, which fit any byte. */
    PIXELS,
    /** Clusters of 0 and 1, with a quarter of ones. */
    BITS,
    /** Sparse rows of twenty words, drawn by Zipf's law and weighed by their rarity. */
    WORDS;

    private static final int CENTRES = 50;
    private static final int WORDS_PER_ROW = 20;

    Vectors generate(int size, int dimensions, Precision precision) {
        SplittableRandom random = new SplittableRandom(31L * size + dimensions);
        if (this == WORDS) {
            return words(size, dimensions, precision, random);
        }
        double[][] centres = Stream.generate(
                        () -> random.doubles(dimensions, -1, 1).toArray())
                .limit(CENTRES)
                .toArray(double[][]::new);
        return Vectors.generate(size, dimensions, precision, (_, point) -> {
            int cluster = (int) (CENTRES * random.nextDouble() * random.nextDouble());
            double[] centre = centres[cluster];
            double spread = 0.05 + 0.01 * cluster;
            boolean isStray = this == COPIES && random.nextInt(10) == 0;
            double[] place = this == SURFACE ? random.doubles(4).toArray() : centre;
            Arrays.setAll(point, column -> switch (this) {
                case UNIFORM, WORDS -> random.nextDouble();
                case NORMAL -> random.nextGaussian();
                case CLUSTERS -> centre[column] + spread * random.nextGaussian();
                case SURFACE -> onSheet(place, centres, column) + 0.01 * random.nextGaussian();
                case PIXELS -> Math.clamp(64 + 32 * (centre[column] + spread * random.nextGaussian()), 0, 127);
                case BITS -> centre[column] + spread * random.nextGaussian() > 0.5 ? 1 : 0;
                case DUPLICATES -> random.nextInt(3);
                case COPIES -> centre[column] + (isStray ? spread * random.nextGaussian() : 0);
                case GLOBE -> (centre[column] + spread * random.nextDouble(-0.3, 0.3)) * 75 * (column + 1);
            });
        });
    }

    private static Vectors words(int size, int dimensions, Precision precision, SplittableRandom random) {
        SparseBuilder rows = Vectors.sparseBuilder(precision);
        for (int row = 0; row < size; row++) {
            int[] words = random.doubles(WORDS_PER_ROW)
                    .mapToInt(chance -> (int) Math.pow(dimensions, chance) - 1)
                    .toArray();
            rows.add(
                    words,
                    Arrays.stream(words).mapToDouble(word -> Math.log(2 + word)).toArray());
        }
        return rows.build(dimensions);
    }

    private static double onSheet(double[] place, double[][] axes, int column) {
        double along = 0;
        for (int axis = 0; axis < place.length; axis++) {
            along += place[axis] * axes[axis][column];
        }
        return along / (1 + Math.abs(along));
    }
}
