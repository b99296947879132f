package dev.kith.learn.numeric;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Random rows and tables. */
public final class Draws {
    private Draws() {}

    /** {@code count} distinct numbers below {@code size} in ascending order, or all if there are no more (Floyd). */
    public static int[] subset(int size, int count, SplittableRandom random) {
        if (count >= size) {
            return IntStream.range(0, size).toArray();
        }
        BitSet chosen = new BitSet(size);
        for (int limit = size - count; limit < size; limit++) {
            int number = random.nextInt(limit + 1);
            chosen.set(chosen.get(number) ? limit : number);
        }
        return chosen.stream().toArray();
    }

    /** The numbers below {@code size} in a random order. */
    public static int[] permutation(int size, SplittableRandom random) {
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }

    /** Independent standard normal columns. */
    public static Vectors normal(int size, int dimensions, SplittableRandom random) {
        return Vectors.generate(size, dimensions, Precision.FLOAT, (_, point) -> {
            for (int column = 0; column < dimensions; column++) {
                point[column] = random.nextGaussian();
            }
        });
    }
}
