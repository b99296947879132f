package dev.kith.internal.lists;

import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.MetricTransform;
import java.util.function.DoubleUnaryOperator;

/**
 * One query's candidates while it is searched for among codes. A key is a squared distance between points, lowered by
 * the errors of the codes. As an operator, this gives the largest key that a row within a true distance can have.
 */
public final class QueryState implements DoubleUnaryOperator {
    private final MetricTransform.Probe probe;
    private final CandidateBuffer candidates = new CandidateBuffer();
    private Collector collector = new Collector();
    private double stretch;
    private double slack;

    public QueryState(QuantizerTransform transform) {
        this.probe = new MetricTransform.Probe(transform.space(), RowEncoding.DOUBLE);
    }

    /**
     * Adds the query to the transformer as its point of that index, and empties the candidate buffer.
     *
     * @param keep how many candidates to keep
     */
    public void start(double[] query, Collector collector, PointTransformer transformer, int index, int keep) {
        this.collector = collector;
        transformer.add(probe.bind(query));
        stretch = transformer.stretch();
        slack = transformer.slack(index);
        candidates.reset(keep, applyAsDouble(collector.bound()), 0);
    }

    @Override
    public double applyAsDouble(double bound) {
        double reach = Math.max(0, probe.reach(bound)) * stretch + slack;
        return reach * reach;
    }

    public CandidateBuffer candidates() {
        return candidates;
    }

    public Collector collector() {
        return collector;
    }
}
