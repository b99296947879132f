package dev.kith.learn.internal.numeric;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.BitSet;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Random rows and tables. */
public final class RandomDraws {
    private RandomDraws() {}

    /** {@code count} distinct numbers below {@code size} in ascending order, or all if there are no more (Floyd). */
    public static int[] subset(int size, int count, RandomGenerator random) {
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
    public static int[] permutation(int size, RandomGenerator random) {
        int[] order = IntStream.range(0, size).toArray();
        for (int i = 0; i < size; i++) {
            int other = i + random.nextInt(size - i);
            int number = order[other];
            order[other] = order[i];
            order[i] = number;
        }
        return order;
    }

    /** At most {@code count} of the rows, in their order. The sequence of {@link Random} is fixed in every Java. */
    public static int[] sample(int[] rows, int count, long seed) {
        return pick(rows, subset(rows.length, count, new Random(seed)));
    }

    /** The rows in a random order. */
    public static int[] shuffled(int[] rows, long seed) {
        return pick(rows, permutation(rows.length, new Random(seed)));
    }

    /** The values at the given positions. */
    public static int[] pick(int[] values, int[] positions) {
        return IntStream.of(positions).map(position -> values[position]).toArray();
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
