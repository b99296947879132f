package dev.kith.internal.ivf;

import dev.kith.internal.cluster.ListAssignment;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.codec.ScanProfile;
import dev.kith.internal.collect.SearchRequest;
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

/** The method {@code ivf}. */
public final class IvfFactory extends EngineFactory {
    static final Setting LISTS = new Setting("lists", 1, 1 << 16);

    /** Shorter lists spend more on coding the query, and on half-empty panels, than they save. */
    private static final int MIN_ROWS_PER_LIST = 96;

    private static final int SHORT_CODE = 64;

    public IvfFactory() {
        super("ivf", Accuracy.APPROXIMATE, LISTS);
    }

    @Override
    public boolean supports(Distance distance) {
        return MetricTransform.isEuclidean(distance);
    }

    @Override
    public Engine build(Rows rows, BuildContext context) {
        int count = Math.min(rows.size(), context.spec().get(LISTS.name(), lists(rows.size())));
        QuantizerTransform transform = transform(rows, count, context);
        ListAssignment assignment =
                ListAssignment.build(rows, transform, count, ListAssignment.Training.THOROUGH, context);
        return new IvfEngine(
                InvertedLists.build(rows, transform, assignment, context.workers()),
                ProbeSelector.fit(rows, transform, assignment, context));
    }

    @Override
    public Engine open(Sections sections, Distance distance, MethodSpec spec) {
        return new IvfEngine(InvertedLists.open(sections, distance), ProbeSelector.open(sections));
    }

    /**
     * Whether the codes of these rows are short. Then they are read nearly as fast as product codes, and leave far fewer
     * rows to re-rank.
     */
    public static boolean hasShortCodes(Rows rows, BuildContext context) {
        return rows.dimensions() <= SHORT_CODE
                || transform(rows, lists(rows.size()), context).dimensions() <= rows.dimensions() / 4;
    }

    /** The modelled time of a query that probes some of the usual lists, without a projection. */
    public static double nanos(Rows rows, int probes) {
        int lists = lists(rows.size());
        return ((double) rows.size() * probes / lists + lists) * CostModel.code(rows.dimensions())
                + probes * CostModel.LIST;
    }

    private static QuantizerTransform transform(Rows rows, int lists, BuildContext context) {
        double read = (double) rows.size() * probes(1, lists, rows.size()) / lists + lists;
        return QuantizerTransform.fit(rows, context, new ScanProfile(read, false));
    }

    /** The number of lists that suits a number of rows. */
    static int lists(int rows) {
        return Math.clamp(Math.min(Math.round(2 * Math.sqrt(rows)), rows / MIN_ROWS_PER_LIST), 1, LISTS.most());
    }

    /** The lists to probe when the user names neither an effort nor a recall. */
    static int probes(int k, int lists, int rows) {
        double wanted = k == SearchRequest.ALL ? 10 : k;
        double probes = Math.sqrt(lists) * Math.pow(Math.max(1, wanted / 10), 0.3) + 4 * wanted * lists / rows;
        return (int) Math.min(lists, Math.ceil(probes));
    }
}
