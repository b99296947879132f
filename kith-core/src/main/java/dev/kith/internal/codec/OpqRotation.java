package dev.kith.internal.codec;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.PackedMatrix;

/**
 * Learns a rotation under which codes lose less, as in optimized product quantization (Ge and others, 2013). It
 * alternates between fitting codewords to the rotated sample, and rotating the sample towards its codewords.
 */
public final class OpqRotation {
    /** The cost grows with the cube of the dimension. */
    public static final int MAX_DIMENSIONS = 2048;

    private static final int ROUNDS = 8;
    private static final int MAX_POLAR_STEPS = 40;
    private static final double ORTHOGONAL_WITHIN = 1e-4;

    /** A little of the last rotation settles the directions that the sample does not span. */
    private static final float INERTIA = 1e-3f;

    private final int size;
    private final Workers workers;

    private OpqRotation(int size, Workers workers) {
        this.size = size;
        this.workers = workers;
    }

    /** The rotation, whose vectors are the new axes. */
    public static PackedMatrix learn(CodebookTrainer sample, Codebook first) {
        int dimensions = sample.dimensions();
        int count = sample.count();
        OpqRotation algebra = new OpqRotation(dimensions, sample.workers());
        float[] columns = PackedMatrix.transpose(sample.vectors(), count, dimensions, dimensions);
        float[] axes = new float[dimensions * dimensions];
        for (int i = 0; i < dimensions; i++) {
            axes[i * dimensions + i] = 1;
        }
        Codebook codebook = first;
        for (int round = 0; round < ROUNDS; round++) {
            sample.workers().listener().report("learning a rotation", round, ROUNDS);
            float[] rotated = algebra.products(sample.vectors(), axes, dimensions);
            CodebookTrainer trainer =
                    new CodebookTrainer(rotated, dimensions, sample.workers().silent());
            codebook = trainer.refine(codebook, 1);
            int[][] codes = trainer.encode(codebook);
            float[] decoded = new float[dimensions * count];
            for (int vector = 0; vector < count; vector++) {
                for (int column = 0; column < dimensions; column++) {
                    decoded[column * count + vector] = codebook.decode(codes[vector], column);
                }
            }
            axes = algebra.nearestRotation(algebra.products(decoded, columns, count), axes);
        }
        sample.workers().listener().report("learning a rotation", ROUNDS, ROUNDS);
        return PackedMatrix.of(axes, dimensions, dimensions, dimensions);
    }

    /** The orthogonal factor of a matrix, by the Newton-Schulz iteration; or the last one if that does not settle. */
    private float[] nearestRotation(float[] matrix, float[] last) {
        double square = Float.MIN_NORMAL;
        for (float value : matrix) {
            square += (double) value * value;
        }
        float[] current = new float[matrix.length];
        for (int i = 0; i < current.length; i++) {
            current[i] = (float) (matrix[i] / Math.sqrt(square)) + INERTIA * last[i];
        }
        for (int step = 0; step < MAX_POLAR_STEPS; step++) {
            float[] gram = products(current, current, size);
            double worst = 0;
            for (int i = 0; i < gram.length; i++) {
                float identity = i % (size + 1) == 0 ? 1 : 0;
                worst = Math.max(worst, Math.abs(gram[i] - identity));
                gram[i] = (3 * identity - gram[i]) / 2;
            }
            current = products(gram, PackedMatrix.transpose(current, size, size, size), size);
            if (worst < ORTHOGONAL_WITHIN) {
                return current;
            }
        }
        return last;
    }

    /** The dot products of each left vector with the {@code size} right ones. */
    private float[] products(float[] left, float[] right, int length) {
        PackedMatrix packed = PackedMatrix.of(right, size, length, length);
        int count = left.length / length;
        float[] padded = packed.multiply(left, length, count, workers);
        float[] products = new float[count * size];
        for (int row = 0; row < count; row++) {
            System.arraycopy(padded, row * packed.width(), products, row * size, size);
        }
        return products;
    }
}
