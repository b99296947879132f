package dev.kith.partition;

import dev.kith.quantize.Caution;
import dev.kith.quantize.CodedLists;
import dev.kith.quantize.ListSearcher;
import dev.kith.search.Engine;
import dev.kith.search.Request;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** An inverted file of 8-bit codes. The effort is the number of lists that a query probes. */
public record Ivf(CodedLists lists) implements Engine {
    private static final int QUERIES_PER_CHUNK = 2048;

    /** Errors in many coordinates mostly cancel: this many deviations of their sum are allowed for. */
    private static final double DEVIATIONS = 2;

    /** Even a neighbour seldom agrees with the query more closely than this along the weaker axes. */
    private static final float ALIGNMENT = 0.6f;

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
                lists,
                new Caution(Math.min(1, DEVIATIONS / Math.sqrt(lists.embedding().dimensions())), ALIGNMENT)) {
            @Override
            protected int probes(Request request) {
                return request.effort() == 0 ? effort(request.k()) : request.effort();
            }

            // More than k, since a projection or a code's error can hide a neighbour behind a few others.
            @Override
            protected int keep(Request request) {
                long spare = (request.k() / 2 + 6L + probes(request) / 8)
                        * (lists.embedding().projection() == null ? 1 : 3);
                return (int) Math.min(Request.ALL, request.k() + spare);
            }
        };
    }

    @Override
    public void save(Sections sections) {
        lists.save(sections);
    }
}
