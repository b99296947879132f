package dev.kith.internal.metric;

import dev.kith.internal.kernel.ByteKernel;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.store.Rows;

/**
 * Euclidean distances between rows of bytes, such as pixels, and a query of such values. Sums of whole squares are exact
 * in doubles too, so integer arithmetic gives the same bits at a quarter of the cost. Any other query goes to another
 * scorer.
 */
public final class ByteScorer extends Scorer {
    private final Scorer other;
    private final ByteKernel kernel;
    private final byte flip;
    private final byte[] point;
    private boolean isBytes;

    /** @param other scores the same values, in any encoding */
    public ByteScorer(Rows rows, Scorer other) {
        super(rows);
        this.other = other;
        kernel = ByteKernel.of(rows.data());
        flip = rows.encoding() == RowEncoding.UINT8 ? Byte.MIN_VALUE : 0;
        point = new byte[rows.dimensions()];
    }

    /** Whether this scorer serves rows of an encoding. */
    public static boolean supports(Distance distance, RowEncoding encoding, int dimensions) {
        return distance.equals(Distance.EUCLIDEAN)
                && (encoding == RowEncoding.UINT8 || encoding == RowEncoding.INT8)
                && dimensions <= ByteKernel.MAX_COLUMNS;
    }

    @Override
    public void bind(double[] query) {
        other.bind(query);
        int at = 0;
        for (; at < point.length; at++) {
            point[at] = (byte) ((int) query[at] + flip);
            if (point[at] - flip != query[at]) {
                break;
            }
        }
        isBytes = at == point.length;
    }

    /** The rows that the bound query is compared with. */
    public Rows rowsInUse() {
        return isBytes ? rows : other.rows;
    }

    @Override
    public void score(int[] list, int count, double[] distances) {
        if (isBytes) {
            kernel.distances(rows.data(), list, count, flip, point, distances);
        } else {
            other.score(list, count, distances);
        }
    }
}
