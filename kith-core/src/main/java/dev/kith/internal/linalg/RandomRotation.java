package dev.kith.internal.linalg;

import dev.kith.internal.kernel.EdgeKernel;
import dev.kith.internal.kernel.NodeLayout;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * An orthogonal map that spreads every coordinate evenly over all, in O(d log d): a Walsh-Hadamard butterfly with
 * random signs before each pass. It pads points to a multiple of 64 dimensions.
 *
 * @param signs for each pass, a 1 or a -1 for each coordinate of the first half
 */
public record RandomRotation(int dimensions, float[] signs) {
    public static RandomRotation of(int dimensions, long seed) {
        int padded = padded(dimensions);
        int passes = Integer.SIZE - Integer.numberOfLeadingZeros(padded - 1);
        SplittableRandom random = new SplittableRandom(seed);
        float[] signs = new float[passes * padded / 2];
        for (int i = 0; i < signs.length; i++) {
            signs[i] = random.nextBoolean() ? 1 : -1;
        }
        return new RandomRotation(padded, signs);
    }

    public static int padded(int dimensions) {
        return Math.ceilDiv(dimensions, NodeLayout.GROUP) * NodeLayout.GROUP;
    }

    /** Applies a rotation. Not thread-safe. */
    public static final class Rotator {
        private final float[] signs;
        private final float scale;
        private final float[] first;
        private float[] second;
        private float[] next;

        public Rotator(RandomRotation rotation) {
            signs = rotation.signs;
            first = new float[rotation.dimensions / 2];
            second = new float[rotation.dimensions];
            next = new float[rotation.dimensions];
            // Each pass doubles the squared length.
            scale = (float) Math.sqrt(Math.scalb(1.0, -signs.length / first.length));
        }

        /** Rotates {@code length} coordinates, followed by zeros. */
        public void rotate(float[] points, int at, int length, float[] rotated) {
            int half = first.length;
            System.arraycopy(points, at, rotated, 0, length);
            Arrays.fill(rotated, length, 2 * half, 0);
            System.arraycopy(rotated, 0, first, 0, half);
            System.arraycopy(rotated, half, second, 0, half);
            for (int signsAt = 0, shift = 0; signsAt < signs.length; signsAt += half, shift = Math.max(1, 2 * shift)) {
                float[] written = next;
                EdgeKernel.INSTANCE.butterfly(first, second, shift, signs, signsAt, written);
                next = second;
                second = written;
            }
            System.arraycopy(first, 0, rotated, 0, half);
            System.arraycopy(second, 0, rotated, half, half);
            for (int i = 0; i < rotated.length; i++) {
                rotated[i] *= scale;
            }
        }
    }
}
