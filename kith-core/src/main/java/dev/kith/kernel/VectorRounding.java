package dev.kith.kernel;

import static dev.kith.kernel.Species.FLOATS;
import static dev.kith.kernel.Species.INTS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MAX;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** Takes quarters A and B in one pass and C and D in the next, so that each pass makes one int of a step. */
final class VectorRounding implements RoundingKernel {
    private static final int LANES = FLOATS.length();
    private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

    @Override
    public float measure(
            float[] points, int point, float[] centres, int centre, int steps, float[] live, float[] squares) {
        IntVector largest = IntVector.zero(INTS);
        for (int stripe = 0; stripe < STRIPES; stripe += LANES) {
            FloatVector even = FloatVector.zero(FLOATS);
            FloatVector odd = even;
            for (int half = 0; half < 4 * steps; half += 2 * steps) {
                for (int step = stripe; step < steps; step += STRIPES) {
                    int at = half + step;
                    FloatVector weight = FloatVector.fromArray(FLOATS, live, step);
                    FloatVector a = FloatVector.fromArray(FLOATS, points, point + at)
                            .sub(FloatVector.fromArray(FLOATS, centres, centre + at))
                            .mul(weight);
                    FloatVector b = FloatVector.fromArray(FLOATS, points, point + at + steps)
                            .sub(FloatVector.fromArray(FLOATS, centres, centre + at + steps))
                            .mul(weight);
                    even = even.add(a.mul(a));
                    odd = odd.add(b.mul(b));
                    largest =
                            largest.max(a.abs().reinterpretAsInts().max(b.abs().reinterpretAsInts()));
                }
            }
            even.intoArray(squares, stripe);
            odd.intoArray(squares, STRIPES + stripe);
        }
        return Float.intBitsToFloat(largest.reduceLanes(MAX));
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
        IntVector square = IntVector.zero(INTS);
        for (int stripe = 0; stripe < STRIPES; stripe += LANES) {
            FloatVector error = FloatVector.zero(FLOATS);
            for (int half = 0; half < 2; half++) {
                for (int step = stripe; step < steps; step += STRIPES) {
                    int at = 2 * half * steps + step;
                    FloatVector weight =
                            FloatVector.fromArray(FLOATS, live, step).mul(factor);
                    FloatVector a = FloatVector.fromArray(FLOATS, points, point + at)
                            .sub(FloatVector.fromArray(FLOATS, centres, centre + at))
                            .mul(weight);
                    FloatVector b = FloatVector.fromArray(FLOATS, points, point + at + steps)
                            .sub(FloatVector.fromArray(FLOATS, centres, centre + at + steps))
                            .mul(weight);
                    FloatVector shiftedA = a.add(ROUNDER);
                    FloatVector shiftedB = b.add(ROUNDER);
                    FloatVector offA = a.sub(shiftedA.sub(ROUNDER));
                    FloatVector offB = b.sub(shiftedB.sub(ROUNDER));
                    error = error.add(offA.mul(offA).add(offB.mul(offB)));
                    IntVector codeA = shiftedA.reinterpretAsInts().sub(ROUNDER_BITS);
                    IntVector codeB = shiftedB.reinterpretAsInts().sub(ROUNDER_BITS);
                    square = square.add(codeA.mul(codeA).add(codeB.mul(codeB)));
                    codeA.and(0xFFFF).or(codeB.lanewise(LSHL, Short.SIZE)).intoArray(words, half * live.length + step);
                }
            }
            error.intoArray(errors, stripe);
        }
        for (int step = 0; step < steps; step += LANES) {
            IntVector first = IntVector.fromArray(INTS, words, step);
            IntVector.fromArray(INTS, words, live.length + step)
                    .reinterpretAsShorts()
                    .sub(first.reinterpretAsShorts().lanewise(LSHL, Byte.SIZE))
                    .reinterpretAsInts()
                    .intoArray(words, live.length + step);
        }
        return square.reduceLanes(ADD);
    }
}
