package dev.kith.internal.flat;

import dev.kith.internal.codec.FarQuery;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One query's progress in an exact scan of estimates. A candidate's key is a lower bound of the squared distance between
 * its point and the query's.
 */
final class QueryState {
    /** Candidates wait until there are this many, since better ones may yet make scoring them needless. */
    private static final int MAX_WAITING = 64;

    private final MetricTransform.Probe probe;
    private final CandidateBuffer candidates = new CandidateBuffer();
    private final double scale;
    private final double extent;
    private final ScalarCode code;
    private final double[] query;
    private final DoubleUnaryOperator keyLimit = this::keyLimit;

    /** For each list, a lower bound of the distance to its centroid; NaN once the list is scanned. */
    private final float[] centroidDistances;

    private Collector collector = new Collector();
    private @Nullable FarQuery far;
    private double stretch;
    private double slack;
    private double reach;

    /** @param extent no point is longer than this; infinity if that is not known */
    QueryState(QuantizerTransform transform, int lists, double extent) {
        this.scale = transform.scale();
        this.extent = extent;
        this.probe = new MetricTransform.Probe(transform.space(), RowEncoding.DOUBLE);
        this.code = new ScalarCode(transform.layout());
        this.query = new double[transform.space().columns()];
        this.centroidDistances = new float[lists];
    }

    /** Starts on what {@link #query} holds, and adds it to the transformer as its point of that index. */
    void start(Collector collector, PointTransformer transformer, int index) {
        this.collector = collector;
        double[] place = probe.bind(query);
        far = extent == Double.POSITIVE_INFINITY ? null : FarQuery.of(transformer.length(place), extent);
        transformer.add(place, far == null ? 1 : far.share());
        stretch = transformer.stretch();
        slack = transformer.slack(index);
        candidates.reset(SearchRequest.ALL, keyLimit(collector.bound()), 0);
        reach = Math.sqrt(candidates.limit());
    }

    /** The largest key that a row within a true distance can have. */
    private double keyLimit(double bound) {
        double between = Math.max(0, probe.reach(bound));
        double distance = slack
                + (far == null ? between * stretch : far.reach(between * scale, query.length) * (stretch / scale));
        return distance * distance;
    }

    /** The farthest that a point can be and still matter. */
    double reach() {
        return reach;
    }

    /** The largest estimate that can matter, given how far its root can be too long. */
    float limit(double error) {
        double square = (reach + error) * (reach + error) * (1 + 0x1p-20);
        return square < Float.MAX_VALUE ? (float) square : Float.MAX_VALUE;
    }

    /** Takes a candidate under an estimate, given how far its root can be too long. */
    void add(double square, double error, int item) {
        double nearest = square > error * error ? Math.sqrt(square) - error : 0;
        candidates.append(nearest * nearest, item);
    }

    /** Whether the k least of so many estimates should be scored first, for a limit that keeps most others out. */
    boolean wantsFirstLimit(int estimates) {
        return reach == Double.POSITIVE_INFINITY
                && collector.request().filter() == null
                && 2L * collector.request().k() <= estimates;
    }

    /** Whether enough candidates are waiting that some should be scored. */
    boolean isDue() {
        return candidates.size() >= room();
    }

    private long room() {
        int k = collector.request().k();
        return MAX_WAITING + (k == SearchRequest.ALL ? 0 : 2L * k);
    }

    /** Scores the best candidates, until there is room for more. */
    void rerankSome(Reranker reranker) {
        rerank(reranker, (int) (room() / 2));
    }

    /** Scores the best candidates, until at most {@code leave} can still matter. */
    void rerank(Reranker reranker, int leave) {
        reranker.drain(query, candidates, collector, keyLimit, leave);
        reach = Math.sqrt(candidates.limit());
    }

    double[] query() {
        return query;
    }

    ScalarCode code() {
        return code;
    }

    float[] centroidDistances() {
        return centroidDistances;
    }

    Collector collector() {
        return collector;
    }
}
