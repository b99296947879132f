package dev.kith.internal.kernel;

import java.lang.foreign.MemorySegment;

/** The scalar twin of {@link VectorReduction}. It copies each row out, since only optimised code reads a segment fast. */
record ScalarReduction(Reduction reduction, RowEncoding encoding) implements ReductionKernel {
    private static final int HALF = STRIPES / 2;

    @Override
    public void rows(MemorySegment data, int[] rows, int count, double[] query, double[] totals) {
        double[] row = new double[query.length];
        long rowBytes = encoding.rowBytes(row.length);
        int striped = ReductionKernel.striped(row.length);
        for (int i = 0; i < count; i++) {
            encoding.getAll(data, rows[i] * rowBytes, row, 0, row.length);
            totals[i] =
                    reduction.term() == Reduction.Term.SQUARE ? squares(row, query, striped) : any(row, query, striped);
        }
    }

    private double any(double[] row, double[] query, int striped) {
        double total = 0;
        for (int stripe = 0; stripe < Math.min(HALF, striped); stripe++) {
            double low = run(0, row, query, stripe, striped, STRIPES);
            double high = run(0, row, query, stripe + HALF, striped, STRIPES);
            total = reduction.join(total, reduction.join(low, high));
        }
        return run(total, row, query, striped, row.length, 1);
    }

    private double run(double total, double[] row, double[] query, int from, int to, int stride) {
        for (int i = from; i < to; i += stride) {
            total = reduction.step(total, row[i], query[i]);
        }
        return total;
    }

    /** The usual case, with no call for each coordinate. The two sums take turns, as the vector kernel's do. */
    private static double squares(double[] row, double[] query, int striped) {
        double total = 0;
        for (int stripe = 0; stripe < HALF && striped > 0; stripe++) {
            double next = 0;
            double last = 0;
            for (int i = stripe; i < striped; i += HALF) {
                double joined = next + (row[i] - query[i]) * (row[i] - query[i]);
                next = last;
                last = joined;
            }
            total += next + last;
        }
        for (int i = striped; i < row.length; i++) {
            total += (row[i] - query[i]) * (row[i] - query[i]);
        }
        return total;
    }
}
