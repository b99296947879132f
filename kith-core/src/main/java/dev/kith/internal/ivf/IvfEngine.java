package dev.kith.internal.ivf;

import dev.kith.internal.cluster.CentroidIndex;
import dev.kith.internal.codec.ListCodes;
import dev.kith.internal.codec.PointSource;
import dev.kith.internal.codec.PqCodes;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.lists.BatchOrder;
import dev.kith.internal.lists.ProbeRule;
import dev.kith.internal.lists.ProbeTrainer;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An inverted file: the rows in k-means lists, as codes of their residuals. The effort is the number of lists that a
 * typical query for 10 neighbours probes. Only the few rows that are re-ranked are ever read.
 *
 * @param extent about how far the points reach from the origin
 */
record IvfEngine(
        MethodSpec spec,
        Rows rows,
        QuantizerTransform transform,
        CentroidIndex centroids,
        ProbeRule rule,
        ListCodes codes,
        double extent)
        implements Engine {

    /** The number of neighbours that the effort refers to. */
    static final int TYPICAL_K = 10;

    /** The larger a chunk, the more queries share each list. Their points take at most this many floats. */
    private static final int FLOATS_PER_CHUNK = 1 << 22;

    private static final int MAX_QUERIES_PER_CHUNK = 1 << 14;
    private static final double MIN_THOROUGHNESS = 0.7;
    private static final float FORMAT_1_SHARE = 0.3f;
    private static final double CANDIDATES_PER_SPILL = 1.8;

    /** A few lists of outliers do not count toward the extent. */
    private static final double EXTENT_QUANTILE = 0.95;

    private IvfEngine(
            MethodSpec spec,
            Rows rows,
            QuantizerTransform transform,
            CentroidIndex centroids,
            ProbeRule rule,
            ListCodes codes) {
        this(spec, rows, transform, centroids, rule, codes, extent(centroids, rule.radii()));
    }

    private static double extent(CentroidIndex centroids, float[] radii) {
        int stride = centroids.layout().stride();
        float[] stripes = new float[DenseKernel.STRIPES];
        float[] points = centroids.points();
        double[] reaches = new double[radii.length];
        Arrays.setAll(
                reaches,
                list -> radii[list]
                        + Math.sqrt(DenseKernel.INSTANCE.dot(
                                points, list * stride, points, list * stride, stride, stripes)));
        Arrays.sort(reaches);
        return reaches[(int) (EXTENT_QUANTILE * reaches.length)];
    }

    /** Fits the rule for probing. */
    static IvfEngine fit(
            MethodSpec spec,
            Rows rows,
            QuantizerTransform transform,
            CentroidIndex centroids,
            float[] radii,
            ListCodes codes,
            long seed,
            Workers workers) {
        int keep = keep(TYPICAL_K, 1, transform);
        ProbeRule rule = ProbeTrainer.fit(
                PointSource.computed(rows, transform), centroids, radii, codes::scorer, keep, seed, workers);
        return new IvfEngine(spec, rows, transform, centroids, rule, codes);
    }

    /** Format 1 chose lists by another rule, so the rule is fitted here. It stored a share of each squared radius. */
    static IvfEngine open(
            MethodSpec spec,
            Sections sections,
            QuantizerTransform transform,
            CentroidIndex centroids,
            ListCodes codes) {
        Rows rows = Rows.open(sections.under("rows"));
        if (sections.has("thresholds")) {
            ProbeRule rule = new ProbeRule(sections.floats("radii"), sections.floats("thresholds"));
            return new IvfEngine(spec, rows, transform, centroids, rule, codes);
        }
        float[] radii = sections.floats("handicaps");
        for (int list = 0; list < radii.length; list++) {
            radii[list] = (float) Math.sqrt(radii[list] / FORMAT_1_SHARE);
        }
        return fit(spec, rows, transform, centroids, radii, codes, 0, Workers.ONE);
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        transform.save(sections.under("embedding"));
        centroids.save(sections);
        sections.put("radii", rule.radii()).put("thresholds", rule.thresholds());
        codes.save(sections);
    }

    @Override
    public Searcher searcher() {
        return new IvfSearcher(this);
    }

    @Override
    public int chunkSize() {
        return codes.sharesScans()
                ? Math.clamp(FLOATS_PER_CHUNK / transform.space().dimensions(), 1, MAX_QUERIES_PER_CHUNK)
                : Engine.super.chunkSize();
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return codes.sharesScans()
                ? null
                : BatchOrder.order(queries, transform, centroids.cells().points(), workers);
    }

    @Override
    public boolean needsEvenFilters() {
        return transform.spill() > 0 || codes instanceof PqCodes;
    }

    @Override
    public boolean needsUsualLengths() {
        return true;
    }

    @Override
    public boolean stopsByDistance() {
        return true;
    }

    @Override
    public int effort(int k) {
        return IvfFactory.probes(k, centroids.count(), rows.size());
    }

    /** How many candidates a query keeps, at some multiple of the default effort. */
    int keep(int k, double thoroughness) {
        return Math.min(rows.size(), keep(k, thoroughness, transform));
    }

    /** More than k after a projection, which can hide a neighbour behind a few other rows. */
    private static int keep(int k, double thoroughness, QuantizerTransform transform) {
        return (int)
                (k + CANDIDATES_PER_SPILL * (k + 2.0) * transform.spill() * Math.max(MIN_THOROUGHNESS, thoroughness));
    }
}
