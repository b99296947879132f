package dev.kith.internal.codec;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

import dev.kith.internal.cost.CostModel;
import dev.kith.internal.kernel.DenseKernel;
import java.util.Arrays;

/**
 * Scans {@link PqCodes} for one query at a time.
 *
 * <p>A row decodes to its centroid c plus the list's scale s times codewords w. Its squared distance from a query q is
 * |q - c|² + s (|w|² - 2 q·w), plus a term that is stored with the row. The bracket comes from tables that serve every
 * list. Where q is far longer than q - c, the terms cancel and rounding swamps the rest, so such a list gets tables of
 * (q - c) / s.
 */
final class PqScorer implements ListScorer {
    /** The ratio of the squares of q and q - c at which the rounding of tables starts to rival the loss of the codes. */
    private static final float MAX_CANCELLATION = 50;

    private static final float USUAL_REMOTENESS = 1.25f;
    private static final float MAX_COARSENESS = 1.5f;

    private final PqCodes codes;
    private final PqTables shared;
    private final PqTables own;
    private final int stride;
    private final float[] sharedPoint;
    private final float[] gap;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final Estimates estimates = new Estimates();
    private float pointSquare;
    private boolean hasSharedTables;

    PqScorer(PqCodes codes) {
        this.codes = codes;
        this.shared = PqTables.of(codes);
        this.own = PqTables.of(codes);
        this.stride = codes.layout().stride();
        this.sharedPoint = new float[stride];
        this.gap = new float[stride];
    }

    @Override
    public void scan(int list, float[] points, int[] queries, int from, int to, Sink sink) {
        for (int i = from; i < to; i++) {
            bind(points, queries[i] * stride);
            scan(list, queries[i], sink);
        }
    }

    @Override
    public float spareIfAllRejected() {
        return 3.5f;
    }

    @Override
    public int row(int position) {
        return codes.row(position);
    }

    /** Keeps the shared tables for as long as the point stays the same. */
    private void bind(float[] points, int at) {
        if (!Arrays.equals(points, at, at + stride, sharedPoint, 0, stride)) {
            System.arraycopy(points, at, sharedPoint, 0, stride);
            pointSquare = DenseKernel.INSTANCE.dot(sharedPoint, 0, sharedPoint, 0, stride, stripes);
            hasSharedTables = false;
        }
    }

    private void scan(int list, int query, Sink sink) {
        float square =
                DenseKernel.INSTANCE.subtract(sharedPoint, 0, codes.centroids(), list * stride, stride, gap, stripes);
        float scale = codes.scales()[list];
        boolean shares = pointSquare <= MAX_CANCELLATION * square;
        estimates.nanos = CostModel.LIST + CostModel.floatDistance(stride);
        if (!shares) {
            for (int i = 0; i < gap.length; i++) {
                gap[i] /= scale;
            }
            estimates.nanos += own.prepare(gap);
        } else if (!hasSharedTables) {
            estimates.nanos += shared.prepare(sharedPoint);
            hasSharedTables = true;
        }
        // The neighbours of a query far outside a list are its outermost rows, whose codes are the coarsest.
        float remoteness = (float) Math.sqrt(square) / scale;
        estimates.noise = scale * codes.noise() * Math.clamp(remoteness / USUAL_REMOTENESS, 1, MAX_COARSENESS);
        for (int done = 0; done < codes.size(list); done += Estimates.CAPACITY) {
            int rows = Math.min(Estimates.CAPACITY, codes.size(list) - done);
            int blocks = Math.ceilDiv(rows, BLOCK);
            estimates.nanos += (shares ? shared : own)
                    .estimate(
                            codes.firstBlocks()[list] + done / BLOCK,
                            blocks,
                            square,
                            shares ? 1 : 0,
                            shares ? scale : scale * scale,
                            estimates.squares);
            estimates.count = Math.ceilDiv(rows, DenseKernel.STRIPES) * DenseKernel.STRIPES;
            Arrays.fill(estimates.squares, rows, estimates.count, Float.POSITIVE_INFINITY);
            estimates.firstPosition = codes.starts()[list] + done;
            sink.accept(query, estimates);
            estimates.nanos = 0;
        }
    }
}
