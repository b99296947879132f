package dev.kith.partition;

import dev.kith.quantize.CodedLists;
import dev.kith.quantize.ListSearcher;
import dev.kith.search.Engine;
import dev.kith.search.Request;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** An inverted file of 8-bit codes. The effort is the number of lists that a typical query probes. */
record Ivf(CodedLists lists, Probing probing) implements Engine {
    private static final int QUERIES_PER_CHUNK = 2048;

    /** Errors in many coordinates mostly cancel: this many deviations of their sum are allowed for. */
    private static final double DEVIATIONS = 2;

    private static final double SPARE = 3;
    private static final double PROBES_PER_SPARE = 16;
    private static final double LEAST_THOROUGHNESS = 0.7;

    @Override
    public Spec spec() {
        return Spec.of("ivf").with("lists", lists.count());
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
        return IvfFamily.probes(k, lists.count(), lists.rows().size());
    }

    @Override
    public Searcher searcher() {
        return new ListSearcher(
                lists, Math.min(1, DEVIATIONS / Math.sqrt(lists.embedding().dimensions()))) {
            @Override
            protected int choose(int query, int member, int[] probes, int at) {
                return probing.choose(
                        ranker, member, hunt(query).collector().request().effort(), probes, at);
            }

            // More than k, since a projection or a code's error can hide a neighbour behind a few others.
            @Override
            protected int keep(Request request) {
                double thoroughness = Math.max(LEAST_THOROUGHNESS, (double) request.effort() / effort(request.k()));
                double spilt = (request.k() + 2.0) * lists.embedding().spill() * thoroughness;
                return (int) (1.125 * request.k() + SPARE + request.effort() / PROBES_PER_SPARE + spilt);
            }
        };
    }

    @Override
    public void save(Sections sections) {
        lists.save(sections);
        probing.save(sections);
    }
}
