package dev.kith.internal.flat;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import java.util.function.DoubleUnaryOperator;

/**
 * One query's progress in an exact scan of estimates. A candidate's key is a lower bound of the squared distance between
 * its point and the query's.
 */
final class QueryState {
    /** Candidates wait until there are this many, since better ones may yet make scoring them needless. */
    private static final int MAX_WAITING = 64;

    private final QueryReach link;
    private final CandidateBuffer candidates = new CandidateBuffer();

    private final ScalarCode code;

    private final DoubleUnaryOperator keyLimit = this::keyLimit;

    /** For each list, a lower bound of the distance to its centroid; NaN once the list is scanned. */
    private final float[] centroidDistances;

    private Collector collector = new Collector();

    private double reach;

    /** @param extent no point is longer than this; infinity if that is not known */
    QueryState(QuantizerTransform transform, int lists, double extent) {
        this.link = new QueryReach(transform, extent);
        this.code = new ScalarCode(transform.layout());

        this.centroidDistances = new float[lists];
    }

    /** Starts on what {@link #query} holds, and adds it to the transformer. */
    void start(Collector collector, PointTransformer transformer) {
        this.collector = collector;
        link.start(transformer);
        candidates.reset(SearchRequest.ALL, keyLimit(collector.bound()), 0);
        reach = Math.sqrt(candidates.limit());
    }

    /** The largest key that a row within a true distance can have. */
    private double keyLimit(double bound) {
        double distance = link.of(bound);
        return distance * distance;
    }

    /** The farthest that a point can be and still matter. */
    double reach() {
        return reach;
    }

    /** The largest estimate that can matter, given how far its root can be too long. */
    float limit(double error) {
        return QueryReach.limit(reach, error);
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
        reranker.drain(link.query, candidates, collector, keyLimit, leave);
        reach = Math.sqrt(candidates.limit());
    }

    double[] query() {
        return link.query;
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
