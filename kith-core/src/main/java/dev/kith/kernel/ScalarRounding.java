package dev.kith.kernel;

import java.util.Arrays;

/** The scalar twin of {@link VectorRounding}. */
final class ScalarRounding implements RoundingKernel {
    @Override
    public float measure(
            float[] points, int point, float[] centres, int centre, int steps, float[] live, float[] squares) {
        Arrays.fill(squares, 0, 2 * STRIPES, 0);
        float largest = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            for (int step = 0; step < steps; step++) {
                float value = points[point + quarter * steps + step] - centres[centre + quarter * steps + step];
                squares[quarter % 2 * STRIPES + step % STRIPES] += value * value;
                largest = Math.max(largest, Math.abs(value));
            }
        }
        return largest;
    }

    @Override
    public int round(
            float[] points,
            int point,
            float[] centres,
            int centre,
            int steps,
            float[] live,
            float factor,
            int[] words,
            float[] errors) {
        Arrays.fill(errors, 0, STRIPES, 0);
        int square = 0;
        for (int half = 0; half < 2; half++) {
            for (int step = 0; step < steps; step++) {
                int at = 2 * half * steps + step;
                float a = (points[point + at] - centres[centre + at]) * factor;
                float b = (points[point + at + steps] - centres[centre + at + steps]) * factor;
                float roundA = (a + ROUNDER) - ROUNDER;
                float roundB = (b + ROUNDER) - ROUNDER;
                errors[step % STRIPES] += (a - roundA) * (a - roundA) + (b - roundB) * (b - roundB);
                int codeA = (int) roundA;
                int codeB = (int) roundB;
                square += codeA * codeA + codeB * codeB;
                if (half == 1) {
                    codeA -= words[step] << Byte.SIZE;
                    codeB -= words[step] >> Short.SIZE << Byte.SIZE;
                }
                words[half * live.length + step] = (codeA & 0xFFFF) | (codeB << Short.SIZE);
            }
        }
        return square;
    }
}
