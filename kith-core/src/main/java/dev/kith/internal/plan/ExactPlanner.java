package dev.kith.internal.plan;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.collect.SearchStats;
import dev.kith.internal.engine.BatchResults;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.flat.FlatFactory;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.kernel.Simd;
import dev.kith.internal.linalg.Sampling;
import dev.kith.internal.store.Rows;
import java.util.List;

/**
 * Chooses among the exact methods. Columns say little: a hundred of them may hold a curve, and twenty may defeat any
 * tree. So each tree is built on two samples, its work is counted, and the growth from one to the other is carried on
 * to all rows.
 */
final class ExactPlanner {
    private static final MethodSpec SCAN = MethodSpec.of("scan");
    private static final MethodSpec KD_TREE = MethodSpec.of("kd-tree");
    private static final MethodSpec BALL_TREE = MethodSpec.of("ball-tree");

    /** Building a tree takes about as long as this many plain scans. */
    private static final int MIN_QUERIES = 24;

    private static final int MIN_ROWS = 16;

    /** Searches that read fewer numbers than this in all are over before a tree is built. */
    private static final double MIN_NUMBERS = 1e6;

    /** The scalar kernels serve short commands, where a probe and its compiling take longer than a scan of this cost. */
    private static final double MIN_SCALAR_PROBED_NANOS = 1.5e8;

    /** Up to here, the KD-tree is as good as a scan even on noise. */
    private static final int FEW_DIMENSIONS = 8;

    /** From here on, a tree beats the coded scan so seldom that only a long life pays for the probe. */
    private static final int MANY_DIMENSIONS = 48;

    /** From here on, a few steps of a tree cost more than a coded scan of rows that it could prune. */
    private static final int TOO_MANY_DIMENSIONS = 256;

    private static final int QUERIES_OF_A_LONG_LIFE = 100_000;

    // A coded scan reads each row once for many queries. A tree fetches it for each, which tells in long leaves.
    private static final int DIMENSIONS_OF_A_SHORT_LEAF = 10;
    private static final long CACHE_BYTES = 4 << 20;
    private static final double SLOWER_FROM_MEMORY = 1.6;

    private static final int SAMPLE = 4096;
    private static final int SAMPLE_RATIO = 4;
    private static final int PROBES = 24;
    private static final SearchRequest TYPICAL = SearchRequest.nearest(10);

    private record Estimate(double nanos, double visited) {}

    private ExactPlanner() {}

    static MethodSpec choose(Rows rows, BuildContext context) {
        long queries = context.expectedQueries();
        if (rows.size() < MIN_ROWS
                || rows.isSparse()
                || rows.encoding() == RowEncoding.BIT
                || FlatEngine.paysToPrefilter(rows, context)
                || queries < MIN_QUERIES
                || (double) queries * rows.size() * rows.dimensions() < MIN_NUMBERS) {
            return SCAN;
        }
        if (rows.dimensions() <= FEW_DIMENSIONS && supports(KD_TREE, context)) {
            return KD_TREE;
        }
        if (!Simd.ENABLED && queries * FlatFactory.nanos(rows, context, rows.size()) < MIN_SCALAR_PROBED_NANOS) {
            return SCAN;
        }
        boolean coded = FlatFactory.suitsCodes(rows, context);
        if (coded && rows.dimensions() >= (queries < QUERIES_OF_A_LONG_LIFE ? MANY_DIMENSIONS : TOO_MANY_DIMENSIONS)) {
            return SCAN;
        }
        int probes = Math.min(PROBES, rows.size() / SAMPLE_RATIO);
        Rows sample = rows.select(Sampling.stratified(rows.size(), SAMPLE + probes, context.seed()));
        MethodSpec best = SCAN;
        double least = Double.POSITIVE_INFINITY;
        double fewestVisited = rows.size();
        // The coded scan prunes by balls too, and far more cheaply than the ball tree.
        for (MethodSpec tree : coded ? List.of(KD_TREE) : List.of(KD_TREE, BALL_TREE)) {
            if (supports(tree, context)) {
                Estimate estimate = estimate(sample, probes, rows.size(), context.withSpec(tree));
                fewestVisited = Math.min(fewestVisited, estimate.visited);
                if (estimate.nanos < least) {
                    best = tree;
                    least = estimate.nanos;
                }
            }
        }
        double waiting = coded && rows.data().byteSize() > CACHE_BYTES && rows.dimensions() > DIMENSIONS_OF_A_SHORT_LEAF
                ? SLOWER_FROM_MEMORY
                : 1;
        return waiting * least < FlatFactory.nanos(rows, context, fewestVisited) ? best : SCAN;
    }

    private static boolean supports(MethodSpec spec, BuildContext context) {
        return Engines.factory(spec).supports(context.distance());
    }

    /** The first {@code probes} rows of the sample serve as queries. */
    private static Estimate estimate(Rows sample, int probes, int size, BuildContext context) {
        int stored = sample.size() - probes;
        SearchStats large = probe(sample, probes, stored, context);
        SearchStats small = sample.size() == size ? large : probe(sample, probes, stored / SAMPLE_RATIO, context);
        double steps = Math.log((double) size / stored) / Math.log(SAMPLE_RATIO);
        double growth = Math.pow(Math.clamp(large.nanos() / small.nanos(), 1, SAMPLE_RATIO), steps);
        return new Estimate(growth * large.nanos() / probes, growth * large.visited() / probes);
    }

    private static SearchStats probe(Rows sample, int probes, int stored, BuildContext context) {
        BuildContext quiet = new BuildContext(
                context.distance(),
                context.spec(),
                context.seed(),
                probes,
                context.workers().silent());
        return BatchResults.search(
                        Engines.build(sample.slice(probes, probes + stored), quiet),
                        sample.slice(0, probes),
                        TYPICAL,
                        quiet.workers())
                .work();
    }
}
