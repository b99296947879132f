package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.LONGS;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/** Two vectors of rows by one tile of queries fit 16 registers, and by two tiles 32. Not thread-safe. */
final class VectorMarks implements MarkKernel {
    private final double[] sums = new double[TILES_PER_PASS * TILE * PANEL_WORDS];

    @Override
    public void mark(
            long tops,
            double[] rows,
            long[] rowTerms,
            int panel,
            double[] queries,
            long[] queryTerms,
            int tiles,
            int axes,
            long[] marks) {
        // This puts each field in the middle of its range, and all of them in the fraction bits.
        double start = 0x1p52 + (double) tops;
        int firstWord = panel * axes * PANEL_WORDS;
        for (int tile = 0; tile != tiles; tile += TILES_PER_PASS) {
            int first = tile * axes * TILE;
            int second = first + axes * TILE;
            DoubleVector left0 = DoubleVector.broadcast(DOUBLES, start);
            DoubleVector right0 = left0;
            DoubleVector left1 = left0;
            DoubleVector right1 = left0;
            DoubleVector left2 = left0;
            DoubleVector right2 = left0;
            DoubleVector left3 = left0;
            DoubleVector right3 = left0;
            DoubleVector left4 = left0;
            DoubleVector right4 = left0;
            DoubleVector left5 = left0;
            DoubleVector right5 = left0;
            DoubleVector left6 = left0;
            DoubleVector right6 = left0;
            DoubleVector left7 = left0;
            DoubleVector right7 = left0;
            for (int axis = 0; axis < axes; axis++) {
                DoubleVector left = DoubleVector.fromArray(DOUBLES, rows, firstWord + axis * PANEL_WORDS);
                DoubleVector right = DoubleVector.fromArray(DOUBLES, rows, firstWord + axis * PANEL_WORDS + LANES);
                DoubleVector value = DoubleVector.broadcast(DOUBLES, queries[first + axis * TILE]);
                left0 = left.fma(value, left0);
                right0 = right.fma(value, right0);
                value = DoubleVector.broadcast(DOUBLES, queries[first + axis * TILE + 1]);
                left1 = left.fma(value, left1);
                right1 = right.fma(value, right1);
                value = DoubleVector.broadcast(DOUBLES, queries[first + axis * TILE + 2]);
                left2 = left.fma(value, left2);
                right2 = right.fma(value, right2);
                value = DoubleVector.broadcast(DOUBLES, queries[first + axis * TILE + 3]);
                left3 = left.fma(value, left3);
                right3 = right.fma(value, right3);
                if (TILES_PER_PASS > 1) {
                    value = DoubleVector.broadcast(DOUBLES, queries[second + axis * TILE]);
                    left4 = left.fma(value, left4);
                    right4 = right.fma(value, right4);
                    value = DoubleVector.broadcast(DOUBLES, queries[second + axis * TILE + 1]);
                    left5 = left.fma(value, left5);
                    right5 = right.fma(value, right5);
                    value = DoubleVector.broadcast(DOUBLES, queries[second + axis * TILE + 2]);
                    left6 = left.fma(value, left6);
                    right6 = right.fma(value, right6);
                    value = DoubleVector.broadcast(DOUBLES, queries[second + axis * TILE + 3]);
                    left7 = left.fma(value, left7);
                    right7 = right.fma(value, right7);
                }
            }
            left0.intoArray(sums, 0);
            right0.intoArray(sums, LANES);
            left1.intoArray(sums, 2 * LANES);
            right1.intoArray(sums, 3 * LANES);
            left2.intoArray(sums, 4 * LANES);
            right2.intoArray(sums, 5 * LANES);
            left3.intoArray(sums, 6 * LANES);
            right3.intoArray(sums, 7 * LANES);
            if (TILES_PER_PASS > 1) {
                left4.intoArray(sums, 8 * LANES);
                right4.intoArray(sums, 9 * LANES);
                left5.intoArray(sums, 10 * LANES);
                right5.intoArray(sums, 11 * LANES);
                left6.intoArray(sums, 12 * LANES);
                right6.intoArray(sums, 13 * LANES);
                left7.intoArray(sums, 14 * LANES);
                right7.intoArray(sums, 15 * LANES);
            }
            LongVector leftTerms = LongVector.fromArray(LONGS, rowTerms, panel * PANEL_WORDS);
            LongVector rightTerms = LongVector.fromArray(LONGS, rowTerms, panel * PANEL_WORDS + LANES);
            for (int done = 0; done < TILES_PER_PASS; done++) {
                LongVector all = LongVector.zero(LONGS);
                for (int query = TILE - 1; query >= 0; query--) {
                    int at = (done * TILE + query) * PANEL_WORDS;
                    long term = queryTerms[(tile + done) * TILE + query];
                    LongVector left = DoubleVector.fromArray(DOUBLES, sums, at)
                            .reinterpretAsLongs()
                            .sub(leftTerms)
                            .add(term)
                            .and(tops);
                    LongVector right = DoubleVector.fromArray(DOUBLES, sums, at + LANES)
                            .reinterpretAsLongs()
                            .sub(rightTerms)
                            .add(term)
                            .and(tops);
                    all = all.lanewise(LSHR, 2).or(left).or(right.lanewise(LSHR, 1));
                }
                all.intoArray(marks, (panel * tiles + tile + done) * LANES);
            }
        }
    }
}
