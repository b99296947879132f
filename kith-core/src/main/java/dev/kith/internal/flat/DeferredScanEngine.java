package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The scan of a job whose queries may come as a batch, which would not repay codes, or one by one, which soon do.
 * So it starts without, and codes its rows once its searches have taken as long as that will.
 *
 * <p>The search that tips the balance does the coding, and others go on meanwhile. These codes are never saved, and the
 * garbage collector frees them.
 */
final class DeferredScanEngine implements ForwardingEngine {
    private static final String SECTION = "deferred";

    private final Engine plain;
    private final Distance distance;
    private final long seed;
    private final long expectedQueries;
    private final Lock coding = new ReentrantLock();

    /** The searches without codes. Each reads all rows once, whether for one query or for a batch. */
    private final AtomicLong scans = new AtomicLong();

    private volatile @Nullable Engine coded;

    DeferredScanEngine(Rows rows, Distance distance, long seed, long expectedQueries) {
        this.plain = new BlockScanEngine(new FlatEngine(rows, distance), distance, null);
        this.distance = distance;
        this.seed = seed;
        this.expectedQueries = expectedQueries;
    }

    static boolean isIn(Sections sections) {
        return sections.has(SECTION);
    }

    static DeferredScanEngine open(Sections sections, Distance distance) {
        long[] job = sections.longs(SECTION);
        return new DeferredScanEngine(Rows.open(sections.under("rows")), distance, job[0], job[1]);
    }

    @Override
    public void save(Sections sections) {
        plain.save(sections.put(SECTION, new long[] {seed, expectedQueries}));
    }

    @Override
    public Engine inner() {
        return Objects.requireNonNullElse(coded, plain);
    }

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        return (countScan(workers) ? inner() : plain).forBatch(request, queries, workers);
    }

    @Override
    public Searcher searcher() {
        return new Searcher() {
            private Searcher searcher = plain.searcher();
            private boolean readsCodes;

            @Override
            public void search(double[] query, Collector collector) {
                if (!readsCodes && countScan(Workers.ONE)) {
                    readsCodes = true;
                    searcher = inner().searcher();
                }
                searcher.search(query, collector);
            }
        };
    }

    /** Counts one more search, and says whether there are codes for it. */
    private boolean countScan(Workers workers) {
        if (coded == null && scans.incrementAndGet() > FlatFactory.SCANS_TO_CODE && coding.tryLock()) {
            try {
                if (coded == null) {
                    BuildContext context = new BuildContext(distance, spec(), seed, expectedQueries, workers.silent());
                    coded = Memory.using(Memory::collected, () -> new FlatFactory().build(rows(), context));
                }
            } finally {
                coding.unlock();
            }
        }
        return coded != null;
    }
}
