package dev.kith.internal.kernel;

import static dev.kith.internal.kernel.Species.DOUBLES;
import static dev.kith.internal.kernel.Species.LONGS;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

/** Two vectors of rows by four queries fit 16 registers. */
final class VectorMarks implements MarkKernel {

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
        for (int tile = 0; tile != tiles; tile++) {
            int firstValue = tile * axes * TILE;
            DoubleVector left0 = DoubleVector.broadcast(DOUBLES, start);
            DoubleVector right0 = left0;
            DoubleVector left1 = left0;
            DoubleVector right1 = left0;
            DoubleVector left2 = left0;
            DoubleVector right2 = left0;
            DoubleVector left3 = left0;
            DoubleVector right3 = left0;
            for (int axis = 0; axis < axes; axis++) {
                DoubleVector left = DoubleVector.fromArray(DOUBLES, rows, firstWord + axis * PANEL_WORDS);
                DoubleVector right = DoubleVector.fromArray(DOUBLES, rows, firstWord + axis * PANEL_WORDS + LANES);
                DoubleVector value = DoubleVector.broadcast(DOUBLES, queries[firstValue + axis * TILE]);
                left0 = left.fma(value, left0);
                right0 = right.fma(value, right0);
                value = DoubleVector.broadcast(DOUBLES, queries[firstValue + axis * TILE + 1]);
                left1 = left.fma(value, left1);
                right1 = right.fma(value, right1);
                value = DoubleVector.broadcast(DOUBLES, queries[firstValue + axis * TILE + 2]);
                left2 = left.fma(value, left2);
                right2 = right.fma(value, right2);
                value = DoubleVector.broadcast(DOUBLES, queries[firstValue + axis * TILE + 3]);
                left3 = left.fma(value, left3);
                right3 = right.fma(value, right3);
            }
            LongVector leftTerms = LongVector.fromArray(LONGS, rowTerms, panel * PANEL_WORDS);
            LongVector rightTerms = LongVector.fromArray(LONGS, rowTerms, panel * PANEL_WORDS + LANES);
            LongVector term = LongVector.broadcast(LONGS, queryTerms[tile * TILE]);
            LongVector mask = LongVector.broadcast(LONGS, tops);
            LongVector all = left0.reinterpretAsLongs().sub(leftTerms).add(term).and(mask);
            all = all.or(right0.reinterpretAsLongs()
                    .sub(rightTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 1));
            term = LongVector.broadcast(LONGS, queryTerms[tile * TILE + 1]);
            all = all.or(left1.reinterpretAsLongs()
                    .sub(leftTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 2));
            all = all.or(right1.reinterpretAsLongs()
                    .sub(rightTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 3));
            term = LongVector.broadcast(LONGS, queryTerms[tile * TILE + 2]);
            all = all.or(left2.reinterpretAsLongs()
                    .sub(leftTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 4));
            all = all.or(right2.reinterpretAsLongs()
                    .sub(rightTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 5));
            term = LongVector.broadcast(LONGS, queryTerms[tile * TILE + 3]);
            all = all.or(left3.reinterpretAsLongs()
                    .sub(leftTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 6));
            all = all.or(right3.reinterpretAsLongs()
                    .sub(rightTerms)
                    .add(term)
                    .and(mask)
                    .lanewise(LSHR, 7));
            all.intoArray(marks, (panel * tiles + tile) * LANES);
        }
    }
}
