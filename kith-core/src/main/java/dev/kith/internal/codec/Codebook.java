package dev.kith.internal.codec;

import dev.kith.internal.kernel.LookupKernel;
import dev.kith.internal.store.Sections;

/**
 * The codewords that stand in for each subspace of a vector. A subspace is {@code width} adjacent columns, and vectors are
 * padded with zeros to fill the last.
 *
 * @param entries the codewords of each subspace: 16 or 256
 * @param codewords for each column, that coordinate of every codeword of its subspace
 * @param squares the squared length of each codeword
 */
public record Codebook(int entries, int width, float[] codewords, float[] squares) {
    static Codebook of(int entries, int width, float[] codewords) {
        float[] squares = new float[codewords.length / width];
        for (int i = 0; i < codewords.length; i++) {
            squares[i / entries / width * entries + i % entries] += codewords[i] * codewords[i];
        }
        return new Codebook(entries, width, codewords, squares);
    }

    public static Codebook open(Sections sections) {
        int[] shape = sections.ints("shape");
        return of(shape[0], shape[1], sections.floats("words"));
    }

    public void save(Sections sections) {
        sections.put("shape", new int[] {entries, width}).put("words", codewords);
    }

    public int bits() {
        return Integer.numberOfTrailingZeros(entries);
    }

    int codeBytes() {
        return subspaces() * bits() / Byte.SIZE;
    }

    int columns() {
        return codewords.length / entries;
    }

    int subspaces() {
        return squares.length / entries;
    }

    /** One coordinate of the vector that some codes stand for. */
    float decode(int[] codes, int column) {
        return codewords[column * entries + codes[column / width]];
    }

    /** One thread's tables: for each codeword, its squared distance from a vector less that vector's own square. */
    static final class Tables {
        final float[] entries;

        private final Codebook codebook;
        private final float[] weights;
        private final int[] codes;

        Tables(Codebook codebook) {
            this.codebook = codebook;
            this.entries = new float[codebook.squares.length];
            this.weights = new float[codebook.columns()];
            this.codes = new int[codebook.subspaces()];
        }

        /** Fills the tables for a vector, and returns the largest magnitude of an entry. */
        float fill(float[] vectors, int at, int dimensions) {
            for (int i = 0; i < dimensions; i++) {
                weights[i] = -2 * vectors[at + i];
            }
            return LookupKernel.INSTANCE.fill(weights, codebook.codewords, codebook.squares, codebook.entries, entries);
        }

        /** The nearest codeword in each subspace, in an array that the next call reuses. */
        int[] encode(float[] vectors, int at, int dimensions) {
            fill(vectors, at, dimensions);
            int count = codebook.entries;
            for (int subspace = 0; subspace < codes.length; subspace++) {
                // With its code in the last bits of an entry, a minimum finds the codeword without a branch.
                int least = Integer.MAX_VALUE;
                for (int code = 0; code < count; code++) {
                    int bits = Float.floatToRawIntBits(entries[subspace * count + code]);
                    least = Math.min(least, ((bits ^ (bits >> 31 >>> 1)) & -count) | code);
                }
                codes[subspace] = least & (count - 1);
            }
            return codes;
        }
    }
}
