package dev.kith.internal.flat;

import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.jit.KernelWarmup;
import dev.kith.internal.kernel.Simd;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code scan}. */
public final class FlatFactory extends EngineFactory {
    private static final int MIN_CODED_ROWS = 256;

    /** For fewer, codes are not worth the planning and the compiling that come with them. */
    private static final int MIN_CODED_QUERIES = 256;

    /** A batch of fewer is over before its rows would be coded. */
    private static final int MIN_CODED_BATCH = 700;

    /** Where lists rule nothing out, principal axes save half of a product at best, which repays them after so many. */
    private static final int MIN_PROJECTED_BATCH = 4096;

    /** Without the vector kernels, codes are several times slower than a matrix product, and only pruning repays them. */
    private static final double MIN_SCALAR_CODED_PRODUCTS = 1e11;

    /** Fewer rows are scored sooner than their estimates are sifted. */
    private static final int MIN_BLOCK_ROWS = 48;

    /** A list should stay in the cache while the queries of a batch read it. */
    private static final int BYTES_PER_LIST = 400_000;

    private static final int MIN_ROWS_PER_LIST = 192;
    private static final int MAX_ROWS_PER_LIST = 512;
    private static final int MAX_LISTS = 1024;

    /** Each list adds about one coded scan to the build, so there must be several queries for each. */
    private static final int QUERIES_PER_LIST = 16;

    /** A scan of lists reads about this many rows for each that a tree visits. */
    private static final double COARSER_THAN_A_TREE = 8;

    public FlatFactory() {
        super("scan", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        if (context.distance() instanceof Distance.Mahalanobis) {
            return WhitenedScanEngine.build(rows, context, this);
        }
        if (!paysToCode(rows, context)) {
            return plain(FlatEngine.build(rows, context), context.distance());
        }
        if (context.mayDefer() && context.expectedQueries() < MIN_CODED_BATCH) {
            KernelWarmup.await(rows, context);
            return new DeferredScanEngine(rows, context);
        }
        QuantizerTransform centred = QuantizerTransform.fitCentre(rows, context);
        int lists = lists(rows, context);
        boolean skipsLists = lists == 1 || Isotropy.holds(rows, centred, context);
        if (skipsLists && context.mayDefer() && context.expectedQueries() < MIN_PROJECTED_BATCH) {
            return new DeferredScanEngine(rows, context);
        }
        QuantizerTransform transform = centred.fitProjection(rows, context, new ScanProfile(rows.size() / 2.0, true));
        if (skipsLists && transform.projection() == null) {
            // Such codes rule nothing out early, so a batch does better without them.
            return context.mayDefer()
                    ? new DeferredScanEngine(rows, context)
                    : coded(PanelLists.build(rows, transform, 1, context), context.distance());
        }
        return coded(PanelLists.build(rows, transform, lists, context), context.distance());
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        if (WhitenedScanEngine.isIn(sections)) {
            return WhitenedScanEngine.open(sections, distance, spec, this);
        }
        if (DeferredScanEngine.isIn(sections)) {
            return DeferredScanEngine.open(sections, distance, spec);
        }
        return sections.has("codes")
                ? coded(PanelLists.open(sections, distance), distance)
                : plain(FlatEngine.open(sections, distance), distance);
    }

    private static Engine plain(Engine engine, Distance distance) {
        return suitsProducts(engine.rows(), distance) ? new BlockScanEngine(engine, distance, null) : engine;
    }

    private static Engine coded(PanelLists lists, Distance distance) {
        Engine engine = new QuantizedFlatEngine(lists);
        boolean prunes = lists.count() > 1 || lists.transform().projection() != null;
        return prunes ? engine : new BlockScanEngine(engine, distance, lists);
    }

    private static boolean suitsProducts(Rows rows, Distance distance) {
        return MetricTransform.isEuclidean(distance)
                && !rows.isSparse()
                && rows.size() >= MIN_BLOCK_ROWS
                && rows.dimensions() <= QuantizerTransform.MAX_DIMENSIONS;
    }

    private static boolean paysToCode(Rows rows, BuildContext context) {
        return suitsCodes(rows, context) && context.expectedQueries() >= MIN_CODED_QUERIES;
    }

    /** Whether a scan of these rows reads codes: its own, or for few queries those that a batch makes as it goes. */
    public static boolean suitsCodes(Rows rows, BuildContext context) {
        return suitsProducts(rows, context.distance())
                && rows.size() >= MIN_CODED_ROWS
                && (Simd.ENABLED
                        || (double) context.expectedQueries() * rows.size() * rows.dimensions()
                                > MIN_SCALAR_CODED_PRODUCTS);
    }

    /** The modelled time of a query in a batch, on rows of which a tree would visit this many. */
    public static double nanos(Rows rows, BuildContext context, double treeVisits) {
        if (!paysToCode(rows, context)) {
            double plain = rows.size() * CostModel.flatRow(rows, context.distance());
            return suitsProducts(rows, context.distance())
                    ? Math.min(plain, CostModel.blockScan(rows.size(), rows.dimensions()))
                    : plain;
        }
        int lists = lists(rows, context);
        double scanned = Math.min(
                rows.size(),
                (double) QuantizedFlatSearcher.firstLists(lists) * rows.size() / lists
                        + COARSER_THAN_A_TREE * treeVisits);
        return CostModel.quantizedScan(lists, scanned, rows.dimensions());
    }

    private static int lists(Rows rows, BuildContext context) {
        int rowsPerList = Math.clamp(BYTES_PER_LIST / rows.dimensions(), MIN_ROWS_PER_LIST, MAX_ROWS_PER_LIST);
        return Math.clamp(
                Math.min(rows.size() / rowsPerList, context.expectedQueries() / QUERIES_PER_LIST), 1, MAX_LISTS);
    }
}
