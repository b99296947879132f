package dev.kith.partition;

import static dev.kith.kernel.LookupKernel.BLOCK;

import dev.kith.kernel.Layouts;
import dev.kith.kernel.LookupKernel;

/** One thread's means of summing table entries for a block of coded rows. */
abstract sealed class PqEstimator {
    /** The estimates of the last block. */
    final float[] estimates = new float[BLOCK];

    final PqCodes codes;
    final Codebook.Tables tables;
    final int rowBytes;

    private PqEstimator(Codebook codebook, PqCodes codes) {
        this.codes = codes;
        this.tables = new Codebook.Tables(codebook);
        this.rowBytes = PqCodes.rowBytes(codebook);
    }

    static PqEstimator of(Codebook codebook, PqCodes codes) {
        return codebook.entries() == LookupKernel.ENTRIES ? new Nibbles(codebook, codes) : new Bytes(codebook, codes);
    }

    /** Makes the tables of a vector, and returns what must be added to every estimate. */
    abstract float prepare(float[] vector, int dimensions);

    /**
     * Estimates the block that starts at a position, as each row's entries plus {@code weight} times its constant.
     *
     * @return the mask of the rows whose estimate is at most the limit
     */
    abstract long estimate(int first, float weight, float limit);

    /** The modelled time of {@link #prepare}. */
    abstract double nanosToPrepare();

    /** The modelled time of {@link #estimate}. */
    abstract double nanosPerBlock();

    /** 4-bit codes, whose tables are rounded to bytes so that each fits in a register. */
    private static final class Nibbles extends PqEstimator {
        /** Adding this to a small float leaves it, rounded, in the low bits. */
        private static final float ROUNDER = 0x1.8p23f;

        private final byte[] rounded = new byte[tables.entries.length + BLOCK];
        private final int[] sums = new int[BLOCK / 2];

        /** Entries run from 0 to twice this, and no sum of them passes 16 bits. */
        private final int middle = Math.min(Byte.MAX_VALUE, Short.MAX_VALUE / (2 * rowBytes));

        private float step;

        Nibbles(Codebook codebook, PqCodes codes) {
            super(codebook, codes);
        }

        @Override
        float prepare(float[] vector, int dimensions) {
            step = Math.max(tables.fill(vector, 0, dimensions) / middle, Float.MIN_NORMAL);
            float scale = 1 / step;
            float shift = ROUNDER + middle;
            float[] entries = tables.entries;
            for (int i = 0; i < entries.length; i++) {
                rounded[i] = (byte) Float.floatToRawIntBits(entries[i] * scale + shift);
            }
            return -step * middle * 2 * rowBytes;
        }

        @Override
        long estimate(int first, float weight, float limit) {
            LookupKernel kernel = LookupKernel.INSTANCE;
            kernel.sum(codes.codes(), (long) first * rowBytes, rowBytes, rounded, sums);
            return kernel.estimate(sums, step, codes.constants(), (long) first * Float.BYTES, weight, limit, estimates);
        }

        @Override
        double nanosToPrepare() {
            return 0.5 * tables.entries.length;
        }

        @Override
        double nanosPerBlock() {
            return 10 + 1.5 * rowBytes;
        }
    }

    /** 8-bit codes, which are looked up one by one. */
    private static final class Bytes extends PqEstimator {
        private static final int ENTRIES = 256;

        private final float[] sums = new float[BLOCK];

        Bytes(Codebook codebook, PqCodes codes) {
            super(codebook, codes);
        }

        @Override
        float prepare(float[] vector, int dimensions) {
            tables.fill(vector, 0, dimensions);
            return 0;
        }

        @Override
        long estimate(int first, float weight, float limit) {
            for (int place = 0; place < BLOCK; place += 4) {
                sumFour((long) first * rowBytes + place, place);
            }
            long mask = 0;
            for (int row = 0; row < BLOCK; row++) {
                float constant = codes.constants().getAtIndex(Layouts.FLOAT, first + row);
                estimates[row] = sums[LookupKernel.byteOf(row)] + weight * constant;
                mask |= estimates[row] <= limit ? 1L << row : 0;
            }
            return mask;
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

        @Override
        double nanosToPrepare() {
            return 0.3 * tables.entries.length;
        }

        @Override
        double nanosPerBlock() {
            return BLOCK * (1 + 0.4 * rowBytes);
        }
    }
}
