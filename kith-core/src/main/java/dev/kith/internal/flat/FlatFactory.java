package dev.kith.internal.flat;

import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.lists.InvertedLists;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code scan}. */
public final class FlatFactory extends EngineFactory {
    private static final int FEWEST_CODED_ROWS = 256;

    /** Coding the rows takes about as long as this many plain scans. */
    private static final int FEWEST_CODED_QUERIES = 24;

    /** A list should stay in the cache while the queries of a batch read it. */
    private static final int BYTES_PER_LIST = 400_000;

    private static final int FEWEST_ROWS_PER_LIST = 192;
    private static final int MOST_ROWS_PER_LIST = 512;
    private static final int MOST_LISTS = 1024;

    /** Each list adds about one coded scan to the build, so there must be several queries for each. */
    private static final int QUERIES_PER_LIST = 16;

    // The model of a coded scan.
    private static final double NANOS_PER_QUERY = 3000;
    private static final double NANOS_PER_LIST = 5;
    private static final double COARSER_THAN_A_TREE = 8;

    public FlatFactory() {
        super("scan", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, BuildContext recipe) {
        if (!paysToCode(rows, recipe)) {
            return new FlatEngine(rows, recipe.distance());
        }
        QuantizerTransform embedding = QuantizerTransform.fit(rows, recipe, new ScanProfile(rows.size() / 2.0, true));
        ListAssignment partitions =
                ListAssignment.build(rows, embedding, lists(rows, recipe), ListAssignment.Training.QUICK, recipe);
        return new QuantizedFlatEngine(InvertedLists.build(rows, embedding, partitions, recipe.workers()));
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        return sections.has("codes")
                ? new QuantizedFlatEngine(InvertedLists.open(sections, distance))
                : new FlatEngine(Rows.open(sections.under("rows")), distance);
    }

    /** Whether a scan of these rows reads codes. */
    public static boolean paysToCode(Rows rows, BuildContext recipe) {
        return MetricTransform.isEuclidean(recipe.distance())
                && rows.size() >= FEWEST_CODED_ROWS
                && rows.dimensions() <= QuantizerTransform.MOST_DIMENSIONS
                && recipe.expectedQueries() >= FEWEST_CODED_QUERIES;
    }

    /** The modelled time of a query in a batch, on rows of which a tree would visit this many. */
    public static double nanos(Rows rows, BuildContext recipe, double treeVisits) {
        if (!paysToCode(rows, recipe)) {
            return rows.size() * FlatEngine.nanosPerRow(rows, recipe.distance());
        }
        int lists = lists(rows, recipe);
        double scanned = Math.min(
                rows.size(),
                (double) QuantizedFlatSearcher.firstLists(lists) * rows.size() / lists
                        + COARSER_THAN_A_TREE * treeVisits);
        return NANOS_PER_QUERY + lists * NANOS_PER_LIST + scanned * CostModel.code(rows.dimensions());
    }

    private static int lists(Rows rows, BuildContext recipe) {
        int rowsPerList = Math.clamp(BYTES_PER_LIST / rows.dimensions(), FEWEST_ROWS_PER_LIST, MOST_ROWS_PER_LIST);
        return Math.clamp(
                Math.min(rows.size() / rowsPerList, recipe.expectedQueries() / QUERIES_PER_LIST), 1, MOST_LISTS);
    }
}
