package dev.kith.internal.ivf;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.lists.ListSearcher;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** An inverted file of 8-bit codes. The effort is the number of lists that a typical query probes. */
record IvfEngine(InvertedLists lists, ProbeSelector probeSelector) implements Engine {
    private static final int QUERIES_PER_CHUNK = 2048;

    /** Errors in many coordinates mostly cancel: this many deviations of their sum are allowed for. */
    private static final double DEVIATIONS = 2;

    private static final double SPARE = 3;
    private static final double PROBES_PER_SPARE = 16;
    private static final double MIN_THOROUGHNESS = 0.7;

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("ivf").with("lists", lists.count());
    }

    @Override
    public Rows rows() {
        return lists.rows();
    }

    @Override
    public int chunkSize() {
        return QUERIES_PER_CHUNK;
    }

    @Override
    public int effort(int k) {
        return IvfFactory.probes(k, lists.count(), lists.rows().size());
    }

    @Override
    public Searcher searcher() {
        return new ListSearcher(
                lists, Math.min(1, DEVIATIONS / Math.sqrt(lists.transform().dimensions()))) {
            @Override
            protected int choose(int query, int member, int[] probes, int at) {
                return probeSelector.choose(
                        ranker, member, state(query).collector().request().effort(), probes, at);
            }

            // More than k, since a projection or a code's error can hide a neighbour behind a few others.
            @Override
            protected int keep(SearchRequest request) {
                double thoroughness = Math.max(MIN_THOROUGHNESS, (double) request.effort() / effort(request.k()));
                double spilt = (request.k() + 2.0) * lists.transform().spill() * thoroughness;
                return (int) (1.125 * request.k() + SPARE + request.effort() / PROBES_PER_SPARE + spilt);
            }
        };
    }

    @Override
    public void save(Sections sections) {
        lists.save(sections);
        probeSelector.save(sections);
    }
}
