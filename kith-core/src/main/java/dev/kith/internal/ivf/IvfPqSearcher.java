package dev.kith.internal.ivf;

import static dev.kith.internal.kernel.LookupKernel.BLOCK;

import dev.kith.internal.cluster.CentroidRanker;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.PqCodes;
import dev.kith.internal.codec.PqScorer;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import java.util.Arrays;

/**
 * Scans the codes of the nearest lists, and re-ranks the best.
 *
 * <p>For a query q and a row that decodes to its centroid c plus words w, the squared distance is |q - c|² + 2 c·w +
 * (|w|² - 2 q·w). The second term is stored with the row, and the last comes from tables that serve every list. Where q
 * is far longer than q - c those two cancel and rounding swamps the rest, so such a list gets tables of q - c.
 */
final class IvfPqSearcher implements Searcher {
    /** The ratio of the squares of q and q - c at which the rounding of tables starts to rival the loss of the codes. */
    private static final float MAX_CANCELLATION = 50;

    private static final double MIN_DEVIATIONS = 1.25;
    private static final int PROBES_PER_SPARE = 16;

    /** So many buckets for each row that is kept, that few of those rows share one. */
    private static final int BUCKETS_PER_KEPT = 4;

    /** Under a filter, the first limit takes in this many times the rows that are kept. */
    private static final int SPARE_FOR_A_FILTER = 2;

    private static final int STRETCH = 256;

    private final IvfPqEngine pq;
    private final int dimensions;
    private final PointTransformer transformer;
    private final CentroidRanker ranker;
    private final MetricTransform.Probe probe;
    private final CandidateBuffer candidates = new CandidateBuffer();
    private final PqScorer estimator;
    private final Reranker reranker;
    private final int[] lists;
    private final float[] gap;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private final int[] places = new int[STRETCH];

    /** The estimates of the probed lists, one list after another. */
    private float[] estimates = new float[0];

    private float[] least = new float[0];

    IvfPqSearcher(IvfPqEngine pq) {
        this.pq = pq;
        this.dimensions = pq.transform().space().dimensions();
        this.transformer = new PointTransformer(pq.transform());
        this.ranker = new CentroidRanker(pq.centroids());
        this.probe = new MetricTransform.Probe(pq.transform().space(), RowEncoding.DOUBLE);
        this.estimator = PqScorer.of(pq.codebook(), pq.codes());
        this.reranker = new Reranker(pq.transform().space().distance(), pq.rows(), pq.codes()::row);
        this.lists = new int[pq.centroids().count()];
        this.gap = new float[dimensions];
    }

    @Override
    public void search(double[] query, Collector collector) {
        SearchRequest request = collector.request();
        transformer.start(1);
        transformer.add(probe.bind(query));
        float[] point = transformer.finish();
        ranker.measure(point, 0, 1);
        int probes = pq.probeSelector().choose(ranker, 0, request.effort(), lists, 0);
        int count = estimate(point, probes, collector);

        int keep = (int) Math.min(pq.rows().size(), (long) request.k() + request.effort() / PROBES_PER_SPARE);
        double margin = margin(request);
        // An estimate may be too long as well as too short, so a radius rules nothing out.
        if (!siftNearest(keep, count, margin, collector)) {
            sift(keep, Double.POSITIVE_INFINITY, margin, count, collector);
        }
        reranker.all(query, candidates, collector);
    }

    /**
     * How far past the k-th estimate a row may seem and still be re-ranked. So the work follows how well the codes tell
     * this query's neighbours apart, and more effort leaves less to chance.
     */
    private double margin(SearchRequest request) {
        double thoroughness = (double) request.effort() / pq.effort(request.k());
        return pq.noise() * (MIN_DEVIATIONS + Math.sqrt(thoroughness));
    }

    /** Estimates all rows of the probed lists, and returns their number. */
    private int estimate(float[] point, int probes, Collector collector) {
        float pointSquare = DenseKernel.INSTANCE.dot(point, 0, point, 0, dimensions, stripes);
        double nanos = pq.transform().queryNanos() + lists.length * CostModel.code(dimensions);
        boolean hasSharedTables = false;

        int count = 0;
        for (int turn = 0; turn < probes; turn++) {
            int list = lists[turn];
            boolean shares = pointSquare <= MAX_CANCELLATION * ranker.square(0, list);
            float gapSquare = shares ? ranker.square(0, list) : measureGap(point, list);
            if (!(shares && hasSharedTables)) {
                estimator.prepare(shares ? point : gap, dimensions);
                hasSharedTables = shares;
                nanos += estimator.nanosToPrepare();
            }
            int size = pq.codes().size(list);
            if (estimates.length < count + size + BLOCK) {
                estimates = Arrays.copyOf(estimates, count + count / 2 + size + BLOCK);
            }
            estimator.estimate(list, gapSquare, shares ? 1 : 0, estimates, count);
            nanos += CostModel.LIST + estimator.nanosPerBlock() * Math.ceilDiv(size, BLOCK);
            count += size;
        }
        collector.work().visited(count, nanos);
        return count;
    }

    private float measureGap(float[] point, int list) {
        System.arraycopy(pq.centroids().points(), list * pq.centroids().layout().stride(), gap, 0, dimensions);
        for (int i = 0; i < dimensions; i++) {
            gap[i] = point[i] - gap[i];
        }
        return DenseKernel.INSTANCE.dot(gap, 0, gap, 0, dimensions, stripes);
    }

    /** Sifts with a limit that is known beforehand, and says whether that was enough. A filter may leave too few. */
    private boolean siftNearest(int keep, int count, double margin, Collector collector) {
        boolean isFiltered = collector.request().filter() != null;
        long rank = isFiltered ? (long) SPARE_FOR_A_FILTER * keep : keep;
        if (BUCKETS_PER_KEPT * rank >= count) {
            return false;
        }
        double reach = Math.sqrt(limitOfNearest((int) rank, count)) + margin;
        double limit = CandidateBuffer.limitFor(reach * reach);
        sift(isFiltered ? keep : SearchRequest.ALL, limit, margin, count, collector);
        return !isFiltered || candidates.limit() < limit;
    }

    /** An estimate that at least {@code keep} rows are within, and hardly more. One pass finds it. */
    private float limitOfNearest(int keep, int count) {
        int buckets = BUCKETS_PER_KEPT * keep / DenseKernel.STRIPES * DenseKernel.STRIPES + DenseKernel.STRIPES;
        if (least.length < buckets) {
            least = new float[buckets];
        }
        Arrays.fill(estimates, count, count + DenseKernel.STRIPES, Float.POSITIVE_INFINITY);
        DenseKernel.INSTANCE.bucketMinima(
                estimates, Math.ceilDiv(count, DenseKernel.STRIPES) * DenseKernel.STRIPES, least, buckets);
        return RankSelector.ofRank(least, buckets, keep);
    }

    /** Fills the candidate buffer afresh with the allowed rows within the limit: the best {@code keep}, and the margin. */
    private void sift(int keep, double limit, double margin, int count, Collector collector) {
        candidates.reset(keep, limit, margin / 2);
        PqCodes codes = pq.codes();
        boolean isFiltered = collector.request().filter() != null;
        int turn = 0;
        int listStart = 0;
        for (int from = 0; from < count; from += STRETCH) {
            int found = DenseKernel.INSTANCE.atMost(
                    estimates, from, Math.min(STRETCH, count - from), (float) candidates.limit(), places);
            for (int i = 0; i < found; i++) {
                while (places[i] - listStart >= codes.size(lists[turn])) {
                    listStart += codes.size(lists[turn++]);
                }
                int position = codes.starts()[lists[turn]] + places[i] - listStart;
                if (!isFiltered || collector.allows(codes.row(position))) {
                    candidates.add(estimates[places[i]], position);
                }
            }
        }
        candidates.cut();
    }
}
