package dev.kith.internal.flat;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.ScalarCode;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import java.util.function.DoubleUnaryOperator;

/**
 * One query's progress through {@link PanelLists}. A candidate's key is a lower bound of the squared distance between
 * its point and the query's.
 */
final class QueryState {
    /** Candidates wait until there are this many, since better ones may yet make scoring them needless. */
    private static final int MAX_WAITING = 128;

    private final MetricTransform.Probe probe;
    private final CandidateBuffer candidates = new CandidateBuffer();
    private final ScalarCode code;
    private final double[] query;
    private final DoubleUnaryOperator keyLimit = this::keyLimit;

    /** For each list, a lower bound of the distance to its centroid; NaN once the list is scanned. */
    private final float[] centroidDistances;

    private Collector collector = new Collector();
    private double stretch;
    private double slack;
    private double reach;

    QueryState(PanelLists lists) {
        this.probe = new MetricTransform.Probe(lists.transform().space(), RowEncoding.DOUBLE);
        this.code = new ScalarCode(lists.transform().layout());
        this.query = new double[lists.rows().dimensions()];
        this.centroidDistances = new float[lists.count()];
    }

    /** Starts on what {@link #query} holds, and adds it to the transformer as its point of that index. */
    void start(Collector collector, PointTransformer transformer, int index) {
        this.collector = collector;
        transformer.add(probe.bind(query));
        stretch = transformer.stretch();
        slack = transformer.slack(index);
        candidates.reset(SearchRequest.ALL, keyLimit(collector.bound()), 0);
        reach = Math.sqrt(candidates.limit());
    }

    /** The largest key that a row within a true distance can have. */
    private double keyLimit(double bound) {
        double distance = Math.max(0, probe.reach(bound)) * stretch + slack;
        return distance * distance;
    }

    /** The farthest that a point can be and still matter. */
    double reach() {
        return reach;
    }

    boolean isCrowded() {
        return candidates.size() >= room();
    }

    private long room() {
        int k = collector.request().k();
        return MAX_WAITING + (k == SearchRequest.ALL ? 0 : 4L * k);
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

    CandidateBuffer candidates() {
        return candidates;
    }

    Collector collector() {
        return collector;
    }
}
