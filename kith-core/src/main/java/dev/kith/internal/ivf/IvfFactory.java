package dev.kith.internal.ivf;

import dev.kith.internal.cluster.CentroidIndex;
import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ResidualCodes;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.CodeKernel;
import dev.kith.internal.linalg.Grouping;
import dev.kith.internal.lists.ListSearcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** The method {@code ivf}. */
public final class IvfFactory extends EngineFactory {
    static final Setting LISTS = new Setting("lists", 1, ListSearcher.MAX_LISTS);

    /** Shorter lists spend more on coding the query, and on half-empty panels, than they save. */
    private static final int MIN_ROWS_PER_LIST = 112;

    private static final double LISTS_PER_ROOT = 5;

    /** Beside its re-rank, a search weighs as much as a scan of 8-bit codes in this share of the default probes. */
    private static final double SCAN_WEIGHT = 0.5;

    /** In fewer dimensions a list has few neighbours, so second copies save little, and would outweigh the rows. */
    private static final int MIN_SPILLED_DIMENSIONS = 24;

    public IvfFactory() {
        super("ivf", Accuracy.APPROXIMATE, LISTS);
    }

    @Override
    public boolean supports(Distance distance) {
        return MetricTransform.isEuclidean(distance);
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        int count = lists(rows, context.spec(), LISTS_PER_ROOT, MIN_ROWS_PER_LIST);
        QuantizerTransform transform = transform(rows, count, context);
        PointSource source = PointSource.of(rows, transform, context.workers());
        ListAssignment.Training training = ListAssignment.Training.THOROUGH;
        ListAssignment assignment = ListAssignment.build(
                source,
                count,
                transform.dimensions() >= MIN_SPILLED_DIMENSIONS ? training.spilling() : training,
                context);
        CentroidIndex centroids = assignment.centroids();
        ResidualCodes codes = ResidualCodes.encode(source, centroids.points(), assignment.lists(), context.workers());
        return IvfEngine.fit(
                spec(centroids),
                rows,
                transform,
                centroids,
                assignment.radii(),
                codes,
                context.seed(),
                context.workers());
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        boolean isFormat1 = sections.has("order");
        QuantizerTransform transform =
                QuantizerTransform.open(isFormat1 ? sections : sections.under("embedding"), distance);
        CentroidIndex centroids = CentroidIndex.open(sections, transform.layout());
        ResidualCodes codes = isFormat1
                ? recode(sections, transform, centroids)
                : ResidualCodes.open(sections, transform.layout(), centroids.points());
        return IvfEngine.open(spec(centroids), sections, transform, centroids, codes);
    }

    /** Format 1 stored 8-bit codes, and each list's rows padded with -1. The same lists are coded anew from the rows. */
    private static ResidualCodes recode(Sections sections, QuantizerTransform transform, CentroidIndex centroids) {
        Rows rows = Rows.open(sections.under("rows"));
        int[] firstPanels = sections.ints("lists");
        int[] order = sections.ints("order");
        int[] listOfRow = new int[rows.size()];
        for (int position = 0; position < order.length; position++) {
            if (order[position] >= 0) {
                listOfRow[order[position]] = Grouping.groupAt(firstPanels, position / CodeKernel.PANEL_ROWS);
            }
        }
        Grouping lists = Grouping.of(listOfRow, rows.size(), centroids.count());
        return ResidualCodes.encode(PointSource.computed(rows, transform), centroids.points(), lists, Workers.ONE);
    }

    private static MethodSpec spec(CentroidIndex centroids) {
        return MethodSpec.of("ivf").with(LISTS.name(), centroids.count());
    }

    private static QuantizerTransform transform(Rows rows, int lists, BuildContext context) {
        double read = SCAN_WEIGHT * rows.size() * probes(1, lists, rows.size()) / lists;
        return QuantizerTransform.fit(rows, context, new ScanProfile(read, false));
    }

    /** The lists to probe when the user names neither an effort nor a recall. A larger k also probes more by itself. */
    static int probes(int k, int lists, int rows) {
        double wanted = k == SearchRequest.ALL ? IvfEngine.TYPICAL_K : k;
        double probes = Math.sqrt(lists) * Math.pow(Math.max(1, wanted / IvfEngine.TYPICAL_K), 0.15)
                + 2 * wanted * lists / rows;
        return (int) Math.min(lists, Math.ceil(probes));
    }

    /** The setting {@code lists}, or a multiple of the root of the rows that leaves each list enough of them. */
    static int lists(Rows rows, MethodSpec spec, double perRoot, int minRowsPerList) {
        long usual = Math.min(Math.round(perRoot * Math.sqrt(rows.size())), rows.size() / minRowsPerList);
        return Math.min(rows.size(), spec.get(LISTS.name(), Math.clamp(usual, 1, LISTS.most())));
    }
}
