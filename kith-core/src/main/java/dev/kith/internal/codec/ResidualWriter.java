package dev.kith.internal.codec;

import static dev.kith.internal.kernel.ResidualKernel.CODE_BIAS;
import static dev.kith.internal.kernel.ResidualKernel.CODE_BITS;
import static dev.kith.internal.kernel.ResidualKernel.FIELDS;
import static dev.kith.internal.kernel.ResidualKernel.FIELD_BITS;
import static dev.kith.internal.kernel.ResidualKernel.ONES;
import static dev.kith.internal.kernel.ResidualKernel.PANEL_ROWS;
import static dev.kith.internal.kernel.ResidualKernel.WORDS;

import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.ResidualKernel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Writes the panels of {@link ResidualCodes}. Not thread-safe. */
final class ResidualWriter {
    /** The stored double whose coordinates are all zero. */
    private static final double ZERO = ResidualKernel.ODD_ZERO + (double) (CODE_BIAS * ONES);

    /** Undoes {@link ResidualKernel#ODD_UNIT}, and moves the coordinate above the even one. */
    private static final double ODD_FACTOR = 1 << (2 * CODE_BITS);

    private final ResidualCodes codes;
    private final ResidualQuantizer quantizer;

    private final double[] code;
    private final double[] fields;
    private final double[] words;
    private final int[] terms = new int[3 * PANEL_ROWS];

    ResidualWriter(ResidualCodes codes) {
        this.codes = codes;
        this.quantizer = new ResidualQuantizer(codes.layout(), ResidualKernel.of(codes.data()));
        this.code = new double[quantizer.codeLength()];
        this.fields = new double[code.length];
        this.words = new double[codes.pairs() * WORDS];
    }

    /** Fills a panel with {@code count} points from {@code first} on, under the numbers that a function gives them. */
    void write(int panel, int list, float[] points, int first, int count, IntUnaryOperator rowOfPoint) {

        for (int word = 0; word < WORDS; word++) {
            Arrays.fill(fields, 0);
            for (int field = 0; field < FIELDS; field++) {
                int row = ResidualKernel.rowOf(word, field);
                if (row < count) {
                    quantizer.codeRow(points, first + row, codes.centroids(), list, code);
                    addField(1L << (field * FIELD_BITS));
                    setTerms(row, quantizer.scale, quantizer.square, rowOfPoint.applyAsInt(first + row));

                } else {
                    setTerms(row, 0, Float.POSITIVE_INFINITY, -1);
                }
            }
            for (int pair = 0; pair < codes.pairs(); pair++) {
                words[pair * WORDS + word] = ZERO + (fields[2 * pair] + ODD_FACTOR * fields[2 * pair + 1]);
            }
        }
        MemorySegment.copy(words, 0, codes.data(), Layouts.DOUBLE, codes.offset(panel), words.length);
        MemorySegment.copy(terms, 0, codes.data(), Layouts.INT, codes.terms(panel), terms.length);
    }

    private void addField(long unit) {
        double factor = (double) unit;
        for (int i = 0; i < fields.length; i++) {
            fields[i] += factor * code[i];
        }
    }

    private void setTerms(int row, float scale, float square, int number) {
        terms[row] = Float.floatToRawIntBits(scale);
        terms[PANEL_ROWS + row] = Float.floatToRawIntBits(square);
        terms[2 * PANEL_ROWS + row] = number;
    }
}
