package dev.kith.internal.flat;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.WidenedBlock;
import dev.kith.internal.store.RowConversions;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import org.jspecify.annotations.Nullable;

/** Computes the true distance to every row that a prefilter, if there is one, cannot rule out. It takes any distance. */
public final class FlatEngine implements Engine {
    private static final int QUERIES_PER_CHUNK = 32;

    /** A prefilter takes a block so fast that more queries must share the wait for it. */
    private static final int PREFILTERED_QUERIES_PER_CHUNK = 128;

    private static final String PREFILTER = "prefilter";

    /** Building a prefilter takes about as long as this many plain scans. */
    private static final int MIN_PREFILTERED_QUERIES = 4;

    private final Rows rows;
    private final Distance distance;
    private final @Nullable Prefilter prefilter;

    /** A plain scan, which needs no preparation. */
    public FlatEngine(Rows rows, Distance distance) {
        this(rows, distance, null);
    }

    private FlatEngine(Rows rows, Distance distance, @Nullable Prefilter prefilter) {
        this.rows = rows;
        this.distance = distance;
        this.prefilter = prefilter;
    }

    /** A scan with the prefilter or the inverted index that suits the rows, if any. */
    static Engine build(Rows rows, BuildContext context) {
        Distance distance = context.distance();
        if (rows.isSparse()) {
            return SparseEngine.build(rows, distance);
        }
        if (!paysToPrefilter(rows, context)) {
            return new FlatEngine(rows, distance);
        }
        Prefilter prefilter = distance instanceof Distance.Gower gower
                ? GowerBlocks.build(rows, gower.columns(), context.workers())
                : BitPlanes.build(rows, distance instanceof Distance.Jaccard, context.workers());
        return new FlatEngine(rows, distance, prefilter);
    }

    static Engine open(Sections sections, Distance distance) {
        Rows rows = Rows.open(sections.under("rows"));
        if (rows.isSparse()) {
            return SparseEngine.open(rows, distance, sections);
        }
        Sections stored = sections.under(PREFILTER);
        if (stored.all().isEmpty()) {
            return new FlatEngine(rows, distance);
        }
        Prefilter prefilter = distance instanceof Distance.Gower gower
                ? GowerBlocks.open(stored, gower.columns())
                : BitPlanes.open(stored, rows.dimensions(), distance instanceof Distance.Jaccard);
        return new FlatEngine(rows, distance, prefilter);
    }

    /** Whether a scan of these dense rows has a prefilter. Rows of 0 and 1 count as bits in any encoding. */
    public static boolean paysToPrefilter(Rows rows, BuildContext context) {
        Distance distance = context.distance();
        return rows.size() >= Prefilter.BLOCK
                && context.expectedQueries() >= MIN_PREFILTERED_QUERIES
                && (distance instanceof Distance.Gower
                        || distance instanceof Distance.Jaccard
                        || (distance.equals(Distance.HAMMING) && RowConversions.holds(RowEncoding.BIT, rows)));
    }

    @Override
    public Rows rows() {
        return rows;
    }

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("scan");
    }

    @Override
    public int chunkSize() {
        return prefilter == null ? QUERIES_PER_CHUNK : PREFILTERED_QUERIES_PER_CHUNK;
    }

    @Override
    public Searcher searcher() {
        return new FlatSearcher(rows, distance, prefilter, false);
    }

    @Override
    public Searcher searcher(SearchRequest request, int queries) {
        boolean scoresAll = prefilter == null && request.filter() == null;
        return new FlatSearcher(
                rows, distance, prefilter, scoresAll && queries > 1 && WidenedBlock.suits(rows, distance));
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        if (prefilter != null) {
            prefilter.save(sections.under(PREFILTER));
        }
    }
}
