package dev.kith.internal.codec;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.LookupKernel;

/** A vector's look-up tables, and the sums of the entries that {@link PqCodes} pick from them. Not thread-safe. */
abstract sealed class PqTables {
    final PqCodes codes;
    final Codebook.Tables tables;
    final int rowBytes;

    private PqTables(PqCodes codes) {
        this.codes = codes;
        this.tables = new Codebook.Tables(codes.codebook());
        this.rowBytes = codes.codebook().codeBytes();
    }

    static PqTables of(PqCodes codes) {
        return codes.codebook().entries() == LookupKernel.ENTRIES ? new Nibbles(codes) : new Bytes(codes);
    }

    /** Makes the tables of a vector, and returns the modelled time of that. */
    final double prepare(float[] vector) {
        round(tables.fill(vector, 0, codes.columns()));
        return CostModel.pqTables(codes.codebook().bits(), tables.entries.length);
    }

    /**
     * Estimates each row of some blocks as {@code base}, plus {@code weight} times its float, plus {@code factor} times
     * its entries. Returns the modelled time of that.
     */
    final double estimate(int firstBlock, int blocks, float base, float weight, float factor, float[] estimates) {
        for (int block = 0; block < blocks; block++) {
            estimateBlock(
                    (firstBlock + block) * LookupKernel.blockBytes(rowBytes),
                    base,
                    weight,
                    factor,
                    estimates,
                    block * BLOCK);
        }
        return blocks * CostModel.pqBlock(codes.codebook().bits(), BLOCK, rowBytes);
    }

    /** Brings the entries into the form that is summed, given their largest magnitude. */
    void round(float largest) {}

    abstract void estimateBlock(long offset, float base, float weight, float factor, float[] estimates, int at);

    /** 4-bit codes, whose tables are rounded to bytes so that each fits in a register. */
    private static final class Nibbles extends PqTables {
        private final LookupKernel kernel = LookupKernel.of(codes.codes());
        private final byte[] rounded =
                new byte[tables.entries.length / LookupKernel.ENTRIES * kernel.tableBytes() + BLOCK];

        /** Entries run from 0 to twice this, and no sum of them passes 16 bits. */
        private final int middle = Math.min(Byte.MAX_VALUE / 2, Short.MAX_VALUE / (2 * rowBytes));

        private float step;

        Nibbles(PqCodes codes) {
            super(codes);
        }

        @Override
        void round(float largest) {
            step = Math.max(largest / middle, Float.MIN_NORMAL);
            kernel.round(tables.entries, 1 / step, middle, rounded);
        }

        @Override
        void estimateBlock(long offset, float base, float weight, float factor, float[] estimates, int at) {
            float lowered = base - factor * step * middle * 2 * rowBytes;
            kernel.estimate(codes.codes(), offset, rowBytes, rounded, lowered, weight, factor * step, estimates, at);
        }
    }

    /** 8-bit codes, which are looked up one by one. */
    private static final class Bytes extends PqTables {
        private static final int ENTRIES = 256;

        private final float[] sums = new float[BLOCK];

        Bytes(PqCodes codes) {
            super(codes);
        }

        @Override
        void estimateBlock(long offset, float base, float weight, float factor, float[] estimates, int at) {
            for (int place = 0; place < BLOCK; place += 4) {
                sumFour(offset + place, place);
            }
            for (int row = 0; row < BLOCK; row++) {
                float constant =
                        codes.codes().get(Layouts.FLOAT, offset + (long) rowBytes * BLOCK + (long) row * Float.BYTES);
                estimates[at + row] = Math.max(0, base + weight * constant + factor * sums[LookupKernel.byteOf(row)]);
            }
        }

        /** Four rows share each read of the codes, and their sums do not wait on each other. */
        private void sumFour(long offset, int place) {
            float[] entries = tables.entries;
            float a = 0;
            float b = 0;
            float c = 0;
            float d = 0;
            for (int subspace = 0; subspace < rowBytes; subspace++) {
                int four = codes.codes().get(Layouts.INT, offset + (long) subspace * BLOCK);
                int table = subspace * ENTRIES;
                a += entries[table + (four & 0xFF)];
                b += entries[table + ((four >>> 8) & 0xFF)];
                c += entries[table + ((four >>> 16) & 0xFF)];
                d += entries[table + (four >>> 24)];
            }
            sums[place] = a;
            sums[place + 1] = b;
            sums[place + 2] = c;
            sums[place + 3] = d;
        }
    }
}
