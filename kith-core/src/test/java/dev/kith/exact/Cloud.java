package dev.kith.exact;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.SplittableRandom;

/** Kinds of data, each of which is hard on some shortcut. */
enum Cloud {
    NORMAL,
    /** Small whole numbers: ties, duplicates and zero vectors. */
    GRID,
    /** Tight clusters far from each other and from the origin. */
    CLUSTERS,
    /** A few strong directions, which invites a projection. */
    STEEP,
    /** Rows whose sizes span all that the precision can hold. */
    WILD;

    Vectors make(int size, int dimensions, Precision precision, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int exponents = precision == Precision.FLOAT ? 120 : 1000;
        return Vectors.generate(size, dimensions, precision, (_, point) -> {
            int cluster = random.nextInt(5);
            double wild = random.nextInt(4) == 0 ? Math.scalb(1.0, random.nextInt(-exponents, exponents)) : 1;
            double[] strong = random.doubles(6, -1, 1).toArray();
            for (int i = 0; i < dimensions; i++) {
                point[i] = switch (this) {
                    case NORMAL -> random.nextGaussian();
                    case GRID -> i < 4 ? random.nextInt(-1, 3) : 0;
                    case CLUSTERS -> 60 + 20 * Math.sin(cluster * (i + 1.0)) + random.nextGaussian() / 100;
                    case STEEP -> strong[i % strong.length] * (1 + i % 5) + random.nextGaussian() / 50;
                    case WILD -> wild * random.nextGaussian();
                };
            }
        });
    }
}
