package dev.kith.quantize;

import dev.kith.kernel.Element;
import dev.kith.search.Collector;
import dev.kith.search.Shortlist;
import dev.kith.search.Space;
import java.util.function.DoubleUnaryOperator;

/**
 * One query's candidates while it is searched for among codes. A key is a squared distance between points, lowered by
 * the errors of the codes. As an operator, this gives the largest key that a row within a true distance can have.
 */
public final class Hunt implements DoubleUnaryOperator {
    private final Space.Probe probe;
    private final Shortlist shortlist = new Shortlist();
    private Collector collector = new Collector();
    private double stretch;
    private double slack;

    public Hunt(Embedding embedding) {
        this.probe = new Space.Probe(embedding.space(), Element.DOUBLE);
    }

    /**
     * Adds the query to the embedder as its point of that index, and empties the shortlist.
     *
     * @param keep how many candidates to keep
     */
    public void start(double[] query, Collector collector, Embedder embedder, int index, int keep) {
        this.collector = collector;
        embedder.add(probe.bind(query));
        stretch = embedder.stretch();
        slack = embedder.slack(index);
        shortlist.reset(keep, applyAsDouble(collector.bound()), 0);
    }

    @Override
    public double applyAsDouble(double bound) {
        double reach = Math.max(0, probe.reach(bound)) * stretch + slack;
        return reach * reach;
    }

    public Shortlist shortlist() {
        return shortlist;
    }

    public Collector collector() {
        return collector;
    }
}
