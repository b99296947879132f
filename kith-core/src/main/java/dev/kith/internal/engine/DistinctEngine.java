package dev.kith.internal.engine;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * An engine over the distinct rows, whose answers are expanded to their copies. Masses of equal rows would otherwise
 * tie in every search that meets them, fill one inverted list, and use up each other's edges in a graph.
 */
public final class DistinctEngine implements ForwardingEngine {
    private static final String SECTION = "copies";
    private static final int MIN_ROWS = 256;

    /** How many rows must equal a typical one for an approximate method to gain. */
    public static final double MIN_COPIES_IF_APPROXIMATE = 1.5;

    /** The same for an exact scan, which only pays a true distance for each copy. */
    public static final double MIN_COPIES_IF_EXACT = 24;

    private final Engine inner;
    private final EqualRows copies;

    private DistinctEngine(Engine inner, EqualRows copies) {
        this.inner = inner;
        this.copies = copies;
    }

    /** Builds over the distinct rows if a typical row has at least {@code minCopies} equals, and otherwise over all. */
    public static Engine build(Rows rows, BuildContext context, double minCopies, Function<Rows, Engine> builder) {
        if (rows.isSparse()
                || rows.size() < MIN_ROWS
                || minCopies > rows.size()
                || EqualRows.meanGroupSize(rows, context.seed()) < minCopies) {
            return builder.apply(rows);
        }
        EqualRows copies = EqualRows.find(rows, context.workers());
        return new DistinctEngine(builder.apply(rows.select(copies.firstRows())), copies);
    }

    /** Wraps an engine that was opened from these sections, if it was saved wrapped. */
    public static Engine open(Engine inner, Sections sections) {
        Sections stored = sections.under(SECTION);
        return stored.all().isEmpty() ? inner : new DistinctEngine(inner, EqualRows.open(stored));
    }

    /** The engine that does the searching. */
    public static Engine unwrap(Engine engine) {
        return engine instanceof DistinctEngine distinct ? distinct.inner : engine;
    }

    @Override
    public Engine inner() {
        return inner;
    }

    @Override
    public void save(Sections sections) {
        inner.save(sections);
        copies.save(sections.under(SECTION));
    }

    @Override
    public Rows rows() {
        return inner.rows()
                .select(IntStream.range(0, copies.rowCount()).map(copies::group).toArray());
    }

    @Override
    public Rows select(int[] rows) {
        int[] groups = Arrays.stream(rows).map(copies::group).toArray();
        int[] distinct = Arrays.stream(groups).sorted().distinct().toArray();
        return inner.select(distinct)
                .select(Arrays.stream(groups)
                        .map(group -> Arrays.binarySearch(distinct, group))
                        .toArray());
    }

    @Override
    public Searcher searcher() {
        return new DistinctSearcher(inner, inner.searcher(), copies);
    }

    @Override
    public Searcher searcher(SearchRequest request, int queries) {
        return new DistinctSearcher(
                inner, inner.searcher(DistinctSearcher.forGroups(request, copies), queries), copies);
    }

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        return new DistinctEngine(
                inner.forBatch(DistinctSearcher.forGroups(request, copies), queries, workers), copies);
    }

    @Override
    public void inBox(double[] low, double[] high, IntConsumer found) {
        inner.inBox(
                low,
                high,
                group -> IntStream.range(copies.start(group), copies.start(group + 1))
                        .map(copies::member)
                        .forEach(found));
    }
}
