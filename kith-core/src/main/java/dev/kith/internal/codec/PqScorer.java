package dev.kith.internal.codec;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.Layouts;
import dev.kith.internal.kernel.LookupKernel;

/** One thread's means of summing table entries for a list of coded rows. */
public abstract sealed class PqScorer {
    final PqCodes codes;
    final Codebook.Tables tables;
    final int rowBytes;
    private final int bits;

    private PqScorer(Codebook codebook, PqCodes codes) {
        this.codes = codes;
        this.bits = codebook.bits();
        this.tables = new Codebook.Tables(codebook);
        this.rowBytes = PqCodes.rowBytes(codebook);
    }

    public static PqScorer of(Codebook codebook, PqCodes codes) {
        return codebook.entries() == LookupKernel.ENTRIES ? new Nibbles(codebook, codes) : new Bytes(codebook, codes);
    }

    /** Makes the tables of a vector. */
    public abstract void prepare(float[] vector, int dimensions);

    /** Estimates each row of a list as {@code base}, plus its entries, plus {@code weight} times its float. */
    public abstract void estimate(int list, float base, float weight, float[] estimates, int at);

    /** The modelled time of {@link #prepare}. */
    public final double nanosToPrepare() {
        return CostModel.pqTables(bits, tables.entries.length);
    }

    /** The modelled time of estimating one block. */
    public final double nanosPerBlock() {
        return CostModel.pqBlock(bits, BLOCK, rowBytes);
    }

    /** 4-bit codes, whose tables are rounded to bytes so that each fits in a register. */
    private static final class Nibbles extends PqScorer {
        private final LookupKernel kernel = LookupKernel.of(codes.codes());
        private final byte[] rounded =
                new byte[tables.entries.length / LookupKernel.ENTRIES * kernel.tableBytes() + BLOCK];

        /** Entries run from 0 to twice this, and no sum of them passes 16 bits. */
        private final int middle = Math.min(Byte.MAX_VALUE / 2, Short.MAX_VALUE / (2 * rowBytes));

        private float step;

        Nibbles(Codebook codebook, PqCodes codes) {
            super(codebook, codes);
        }

        @Override
        public void prepare(float[] vector, int dimensions) {
            step = Math.max(tables.fill(vector, 0, dimensions) / middle, Float.MIN_NORMAL);
            kernel.round(tables.entries, 1 / step, middle, rounded);
        }

        @Override
        public void estimate(int list, float base, float weight, float[] estimates, int at) {
            float lowered = base - step * middle * 2 * rowBytes;
            for (int block = codes.firstBlocks()[list]; block < codes.firstBlocks()[list + 1]; block++, at += BLOCK) {
                kernel.estimate(
                        codes.codes(),
                        block * LookupKernel.blockBytes(rowBytes),
                        rowBytes,
                        rounded,
                        lowered,
                        weight,
                        step,
                        estimates,
                        at);
            }
        }
    }

    /** 8-bit codes, which are looked up one by one. */
    private static final class Bytes extends PqScorer {
        private static final int ENTRIES = 256;

        private final float[] sums = new float[BLOCK];

        Bytes(Codebook codebook, PqCodes codes) {
            super(codebook, codes);
        }

        @Override
        public void prepare(float[] vector, int dimensions) {
            tables.fill(vector, 0, dimensions);
        }

        @Override
        public void estimate(int list, float base, float weight, float[] estimates, int at) {
            for (int block = codes.firstBlocks()[list]; block < codes.firstBlocks()[list + 1]; block++, at += BLOCK) {
                long offset = block * LookupKernel.blockBytes(rowBytes);
                for (int place = 0; place < BLOCK; place += 4) {
                    sumFour(offset + place, place);
                }
                for (int row = 0; row < BLOCK; row++) {
                    float constant = codes.codes()
                            .get(Layouts.FLOAT, offset + (long) rowBytes * BLOCK + (long) row * Float.BYTES);
                    estimates[at + row] = Math.max(0, base + weight * constant + sums[LookupKernel.byteOf(row)]);
                }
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
