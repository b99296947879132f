package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorResiduals}. Its products are exact, so fusing them would change nothing. */
final class ScalarResiduals implements ResidualKernel {
    @Override
    public int round(float[] values, float factor, float[] rounded, double[] code, int at) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            int whole = (int) Math.rint(values[i] * factor);
            code[at + i] = i % 2 == 0 ? whole : whole * ODD_UNIT;
            sum += whole * (i % 2 == 0 ? whole + EVEN_WEIGHT : whole);
        }
        return sum;
    }

    @Override
    public void multiplyTile(
            MemorySegment codes,
            long offset,
            int panels,
            int pairs,
            double[] queries,
            int queryStride,
            double[] products,
            int productStride) {
        for (int word = 0; word < panels * WORDS; word++) {
            for (int query = 0; query < TILE; query++) {
                products[query * productStride + word] = dot(codes, offset, word, pairs, queries, query * queryStride);
            }
        }
    }

    @Override
    public void multiply(MemorySegment codes, long offset, int panels, int pairs, double[] query, double[] products) {
        for (int word = 0; word < panels * WORDS; word++) {
            products[word] = dot(codes, offset, word, pairs, query, 0);
        }
    }

    private static double dot(MemorySegment codes, long offset, int word, int pairs, double[] queries, int query) {
        long start = offset + word / WORDS * ResidualKernel.panelBytes(pairs) + (long) (word % WORDS) * Double.BYTES;
        double sum = 0;
        for (int pair = 0; pair < pairs; pair++) {
            long both = codes.get(Layouts.LONG, start + (long) pair * WORDS * Double.BYTES);
            double oddOnly = Double.longBitsToDouble(both & ODD_MASK);
            sum += (Double.longBitsToDouble(both) - oddOnly) * queries[query + 2 * pair];
            sum += (oddOnly - ODD_ZERO) * queries[query + 2 * pair + 1];
        }
        return sum;
    }

    @Override
    public void estimate(
            MemorySegment codes,
            long offset,
            int panels,
            int pairs,
            double[] products,
            int from,
            double bias,
            float weight,
            float square,
            float[] estimates) {
        for (int word = 0; word < panels * WORDS; word++) {
            long fields = Double.doubleToRawLongBits(products[from + word] + bias);
            long scales = offset + word / WORDS * ResidualKernel.panelBytes(pairs) + ResidualKernel.termsOffset(pairs);
            for (int field = 0; field < FIELDS; field++) {
                int row = ResidualKernel.rowOf(word % WORDS, field);
                int product = (int) ((fields >>> (field * FIELD_BITS)) & ((1 << FIELD_BITS) - 1)) - PRODUCT_BIAS;
                float scale = codes.get(Layouts.FLOAT, scales + (long) row * Float.BYTES);
                float rowSquare = codes.get(Layouts.FLOAT, scales + (long) (PANEL_ROWS + row) * Float.BYTES);
                estimates[word / WORDS * PANEL_ROWS + row] =
                        Math.abs(Fma.of((float) product * scale, weight, rowSquare + square));
            }
        }
    }
}
