package dev.kith.scan;

import dev.kith.quantize.CodedLists;
import dev.kith.quantize.Costs;
import dev.kith.quantize.Embedding;
import dev.kith.quantize.Partitions;
import dev.kith.quantize.Reading;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Space;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code scan}. */
public final class ScanFamily extends Family {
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

    public ScanFamily() {
        super("scan", Accuracy.EXACT);
    }

    @Override
    public boolean supports(Distance distance) {
        return true;
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        if (!paysToCode(rows, recipe)) {
            return new PlainScan(rows, recipe.distance());
        }
        Embedding embedding = Embedding.fit(rows, recipe, new Reading(rows.size() / 2.0, true));
        Partitions partitions =
                Partitions.build(rows, embedding, lists(rows, recipe), Partitions.Training.QUICK, recipe);
        return new CodedScan(CodedLists.build(rows, embedding, partitions, recipe.workers()));
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return sections.has("codes")
                ? new CodedScan(CodedLists.open(sections, distance))
                : new PlainScan(Rows.open(sections.under("rows")), distance);
    }

    /** Whether a scan of these rows reads codes. */
    public static boolean paysToCode(Rows rows, Recipe recipe) {
        return Space.isEuclidean(recipe.distance())
                && rows.size() >= FEWEST_CODED_ROWS
                && rows.dimensions() <= Embedding.MOST_DIMENSIONS
                && recipe.expectedQueries() >= FEWEST_CODED_QUERIES;
    }

    /** The modelled time of a query in a batch, on rows of which a tree would visit this many. */
    public static double nanos(Rows rows, Recipe recipe, double treeVisits) {
        if (!paysToCode(rows, recipe)) {
            return rows.size() * PlainScan.nanosPerRow(rows, recipe.distance());
        }
        int lists = lists(rows, recipe);
        double scanned = Math.min(
                rows.size(),
                (double) CodedSearcher.firstLists(lists) * rows.size() / lists + COARSER_THAN_A_TREE * treeVisits);
        return NANOS_PER_QUERY + lists * NANOS_PER_LIST + scanned * Costs.code(rows.dimensions());
    }

    private static int lists(Rows rows, Recipe recipe) {
        int rowsPerList = Math.clamp(BYTES_PER_LIST / rows.dimensions(), FEWEST_ROWS_PER_LIST, MOST_ROWS_PER_LIST);
        return Math.clamp(
                Math.min(rows.size() / rowsPerList, recipe.expectedQueries() / QUERIES_PER_LIST), 1, MOST_LISTS);
    }
}
