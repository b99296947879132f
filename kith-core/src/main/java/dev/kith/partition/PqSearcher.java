package dev.kith.partition;

import static dev.kith.kernel.LookupKernel.BLOCK;

import dev.kith.kernel.DenseKernel;
import dev.kith.quantize.CentreRanker;
import dev.kith.quantize.Costs;
import dev.kith.quantize.Embedder;
import dev.kith.quantize.Hunt;
import dev.kith.search.Collector;
import dev.kith.search.Request;
import dev.kith.search.Rerank;
import dev.kith.search.Searcher;
import dev.kith.search.Shortlist;

/**
 * Scans the codes of the nearest lists, and re-ranks the best.
 *
 * <p>For a query q and a row that decodes to its centre c plus words w, the squared distance is |q - c|² + 2 c·w +
 * (|w|² - 2 q·w). The second term is stored with the row, and the last comes from tables that serve every list. Where q
 * is far longer than q - c those two cancel and rounding swamps the rest, so such a list gets tables of q - c.
 */
final class PqSearcher implements Searcher {
    /** The ratio of the squares of q and q - c at which the rounding of tables starts to rival the loss of the codes. */
    private static final float MOST_CANCELLATION = 200;

    private static final double LEAST_DEVIATIONS = 1.5;
    private static final int PROBES_PER_SPARE = 16;

    private final Pq pq;
    private final int dimensions;
    private final Embedder embedder;
    private final CentreRanker ranker;
    private final Hunt hunt;
    private final PqEstimator estimator;
    private final Rerank rerank;
    private final int[] lists;
    private final float[] gap;
    private final float[] stripes = new float[DenseKernel.STRIPES];

    PqSearcher(Pq pq) {
        this.pq = pq;
        this.dimensions = pq.embedding().space().dimensions();
        this.embedder = new Embedder(pq.embedding());
        this.ranker = new CentreRanker(pq.centres());
        this.hunt = new Hunt(pq.embedding());
        this.estimator = PqEstimator.of(pq.codebook(), pq.codes());
        this.rerank = new Rerank(pq.embedding().space().distance(), pq.rows(), pq.codes()::row);
        this.lists = new int[pq.centres().count()];
        this.gap = new float[dimensions];
    }

    @Override
    public void search(double[] query, Collector collector) {
        Request request = collector.request();
        int keep = (int) Math.min(pq.rows().size(), (long) request.k() + request.effort() / PROBES_PER_SPARE);
        embedder.start(1);
        hunt.start(query, collector, embedder, 0, keep);
        // An estimate may be too long as well as too short, so a radius rules nothing out.
        hunt.shortlist().reset(keep, Double.POSITIVE_INFINITY, margin(request) / 2);
        float[] point = embedder.finish();
        int probes = Math.min(request.effort(), lists.length);
        ranker.measure(point, 0, 1);
        ranker.nearest(0, probes, lists, 0);
        collector.work().visited(0, Costs.query(pq.embedding()) + 2 * lists.length * Costs.code(dimensions));
        probe(point, probes, collector);
        hunt.shortlist().cut();
        rerank.drain(query, hunt.shortlist(), collector, _ -> Double.POSITIVE_INFINITY, 0);
    }

    /**
     * How far past the k-th estimate a row may seem and still be re-ranked. So the work follows how well the codes tell
     * this query's neighbours apart, and more effort leaves less to chance.
     */
    private double margin(Request request) {
        double thoroughness = (double) request.effort() / pq.effort(request.k());
        return pq.noise() * (LEAST_DEVIATIONS + Math.sqrt(thoroughness));
    }

    private void probe(float[] point, int probes, Collector collector) {
        float pointSquare = DenseKernel.INSTANCE.dot(point, 0, point, 0, dimensions, stripes);
        boolean hasSharedTables = false;
        float offset = 0;
        for (int probe = 0; probe < probes; probe++) {
            float gapSquare = measureGap(point, lists[probe]);
            boolean shares = pointSquare <= MOST_CANCELLATION * gapSquare;
            if (!(shares && hasSharedTables)) {
                offset = estimator.prepare(shares ? point : gap, dimensions);
                hasSharedTables = shares;
                collector.work().visited(0, estimator.nanosToPrepare());
            }
            scan(lists[probe], gapSquare + offset, shares ? 1 : 0, collector);
        }
    }

    private float measureGap(float[] point, int list) {
        System.arraycopy(pq.centres().points(), list * pq.centres().shape().stride(), gap, 0, dimensions);
        for (int i = 0; i < dimensions; i++) {
            gap[i] = point[i] - gap[i];
        }
        return DenseKernel.INSTANCE.dot(gap, 0, gap, 0, dimensions, stripes);
    }

    private void scan(int list, float offset, float weight, Collector collector) {
        Shortlist shortlist = hunt.shortlist();
        int start = pq.codes().starts()[list];
        int end = pq.codes().starts()[list + 1];
        boolean isFiltered = collector.request().filter() != null;
        int blocks = 0;
        for (int first = start & -BLOCK; first < end; first += BLOCK, blocks++) {
            long mask = estimator.estimate(first, weight, (float) (shortlist.limit() - offset));
            mask &= -1L << Math.max(0, start - first);
            mask &= -1L >>> Math.max(0, first + BLOCK - end);
            for (; mask != 0; mask &= mask - 1) {
                int row = Long.numberOfTrailingZeros(mask);
                if (!isFiltered || collector.allows(pq.codes().row(first + row))) {
                    shortlist.add(Math.max(0, (double) offset + estimator.estimates[row]), first + row);
                }
            }
        }
        collector.work().visited(end - start, Costs.LIST + blocks * estimator.nanosPerBlock());
    }
}
