package dev.kith.internal.codec;

import dev.kith.internal.exec.Workers;
import java.util.SplittableRandom;

/**
 * Runs k-means in every subspace at once, so that one table look-up assigns a vector in all of them.
 *
 * @param vectors the sample, {@code dimensions} apart
 */
public record CodebookTrainer(float[] vectors, int dimensions, Workers workers) {
    private static final int VECTORS_PER_CHUNK = 256;

    int count() {
        return vectors.length / dimensions;
    }

    /** Draws first codewords by k-means++. Where the sample has too few distinct values, codewords repeat. */
    public Codebook seed(int entries, int width, long seed) {
        // Two 4-bit codes share a byte, so the subspaces come in pairs.
        int subspaces = 2 * Math.ceilDiv(dimensions, 2 * width);
        float[] codewords = new float[subspaces * width * entries];
        workers.silent().run("seeding", Math.ceilDiv(dimensions, width), 1, () -> (subspace, _) -> {
            int first = subspace * width;
            seed(first, Math.min(dimensions, first + width), entries, codewords, new SplittableRandom(seed + subspace));
        });
        return Codebook.of(entries, width, codewords);
    }

    private void seed(int from, int to, int entries, float[] codewords, SplittableRandom random) {
        float[] nearest = new float[count()];
        float[][] columns = new float[to - from][count()];
        for (int vector = 0; vector < nearest.length; vector++) {
            nearest[vector] = Float.MAX_VALUE;
            for (int column = from; column < to; column++) {
                columns[column - from][vector] = vectors[vector * dimensions + column];
            }
        }
        for (int code = 0; code < entries; code++) {
            int chosen = draw(nearest, random);
            float[] squares = new float[nearest.length];
            for (int column = from; column < to; column++) {
                float[] values = columns[column - from];
                float codeword = values[chosen];
                codewords[column * entries + code] = codeword;
                for (int vector = 0; vector < squares.length; vector++) {
                    squares[vector] += (values[vector] - codeword) * (values[vector] - codeword);
                }
            }
            for (int vector = 0; vector < squares.length; vector++) {
                nearest[vector] = Math.min(nearest[vector], squares[vector]);
            }
        }
    }

    private static int draw(float[] weights, SplittableRandom random) {
        double left = 0;
        for (float weight : weights) {
            left += weight;
        }
        left *= random.nextDouble();
        int drawn = 0;
        for (; drawn < weights.length - 1 && left >= weights[drawn]; drawn++) {
            left -= weights[drawn];
        }
        return drawn;
    }

    /** The codes of each vector. */
    int[][] encode(Codebook codebook) {
        int[][] codes = new int[count()][];
        workers.silent().run("encoding", codes.length, VECTORS_PER_CHUNK, () -> {
            Codebook.Tables tables = new Codebook.Tables(codebook);
            return (from, to) -> {
                for (int vector = from; vector < to; vector++) {
                    codes[vector] = tables.encode(vectors, vector * dimensions, dimensions)
                            .clone();
                }
            };
        });
        return codes;
    }

    /** Moves each codeword to the mean of the vectors that have its code, if any do. */
    Codebook average(Codebook codebook, int[][] codes) {
        int entries = codebook.entries();
        int width = codebook.width();
        double[] totals = new double[codebook.codewords().length];
        int[] members = new int[codebook.squares().length];
        for (int vector = 0; vector < codes.length; vector++) {
            for (int subspace = 0; subspace < codes[vector].length; subspace++) {
                int code = codes[vector][subspace];
                members[subspace * entries + code]++;
                for (int column = subspace * width; column < Math.min(dimensions, (subspace + 1) * width); column++) {
                    totals[column * entries + code] += vectors[vector * dimensions + column];
                }
            }
        }
        float[] codewords = codebook.codewords().clone();
        for (int i = 0; i < codewords.length; i++) {
            int count = members[i / entries / width * entries + i % entries];
            codewords[i] = count == 0 ? codewords[i] : (float) (totals[i] / count);
        }
        return Codebook.of(entries, width, codewords);
    }

    /**
     * The typical error that codes give a distance. Only the part of a vector's error that points at the query counts,
     * and queries lie mostly along the columns that vary most.
     */
    public double noise(Codebook codebook) {
        int[][] codes = encode(codebook);
        double[] squares = new double[dimensions];
        double[] errors = new double[dimensions];
        for (int vector = 0; vector < codes.length; vector++) {
            for (int column = 0; column < dimensions; column++) {
                double value = vectors[vector * dimensions + column];
                double error = value - codebook.decode(codes[vector], column);
                squares[column] += value * value;
                errors[column] += error * error / codes.length;
            }
        }
        double weighted = 0;
        double total = Double.MIN_NORMAL;
        for (int column = 0; column < dimensions; column++) {
            weighted += squares[column] * errors[column];
            total += squares[column];
        }
        return Math.sqrt(weighted / total);
    }

    public Codebook refine(Codebook codebook, int iterations) {
        for (int iteration = 0; iteration < iterations; iteration++) {
            workers.listener().report("training codes", iteration, iterations);
            codebook = average(codebook, encode(codebook));
        }
        workers.listener().report("training codes", iterations, iterations);
        return codebook;
    }
}
