package dev.kith.learn.internal.donor;

import dev.kith.learn.internal.vote.Neighborhood;
import java.util.Arrays;

/** The donors near one query: enough of the nearest that each wanted feature has k rows, and all that tie with those. */
final class DonorCandidates {
    /** Covers {@link Neighborhood#areTied} for squares. */
    private static final double TIE_MARGIN = 1 + 4e-9;

    private final Donors donors;
    private final DonorSearch.Request request;
    private final int[] wanted;
    private final int k;
    private final double[] scratch;

    /** Sorted by mean square and then by donor. */
    private int[] ids = new int[16];

    private double[] meanSquares = new double[16];
    private int size;
    private double bound = Double.POSITIVE_INFINITY;

    DonorCandidates(Donors donors, DonorSearch.Request request, int[] wanted, int k) {
        this.donors = donors;
        this.request = request;
        this.wanted = wanted;
        this.k = k;
        this.scratch = new double[request.point().length];
    }

    double[] point() {
        return request.point();
    }

    /** The mean square beyond which no donor is needed. */
    double bound() {
        return bound;
    }

    /** Takes a donor if it is within the bound. */
    void offer(int donor) {
        double meanSquare = donors.meanSquare(request.point(), donors.points().row(donor, scratch));
        if (!(meanSquare <= bound) || rowsAt(donor) == 0) {
            return;
        }
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, 2 * size);
            meanSquares = Arrays.copyOf(meanSquares, 2 * size);
        }
        // Donors come in ascending order, so a later one goes after its equals.
        int place = size++;
        for (; place > 0 && meanSquares[place - 1] > meanSquare; place--) {
            ids[place] = ids[place - 1];
            meanSquares[place] = meanSquares[place - 1];
        }
        ids[place] = donor;
        meanSquares[place] = meanSquare;
    }

    /** Lowers the bound to the farthest k-th donor of any wanted feature, and drops the donors beyond it. */
    void tighten() {
        int last = 0;
        for (int feature : wanted) {
            int place = -1;
            for (long rows = 0; rows < k && ++place < size; ) {
                rows += donors.has(ids[place], feature) ? rowsAt(ids[place]) : 0;
            }
            last = Math.max(last, place);
        }
        if (last < size) {
            bound = meanSquares[last] * TIE_MARGIN;
            while (meanSquares[size - 1] > bound) {
                size--;
            }
        }
    }

    void report(int query, Neighborhood near, DonorSearch.Sink sink) {
        for (int feature : wanted) {
            near.clear();
            for (int place = 0; place < size; place++) {
                near.add(
                        ids[place],
                        donors.distance(meanSquares[place]),
                        donors.has(ids[place], feature) ? rowsAt(ids[place]) : 0,
                        true);
            }
            sink.accept(query, feature, near);
        }
    }

    private int rowsAt(int donor) {
        return donors.counts()[donor] - (donor == request.ownDonor() ? 1 : 0);
    }
}
