package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.ForwardingEngine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The scan of a job whose queries may come as a batch, which would not repay codes, or one by one, which soon do.
 * So it starts without, and codes its rows once its searches have taken as long as that will.
 *
 * <p>The search that tips the balance does the coding, and others go on meanwhile. These codes are never saved.
 */
final class DeferredScanEngine implements ForwardingEngine {
    private static final String SECTION = "deferred";

    private static final String LONGEST = "longest";

    /** Preparing the rows for a product takes as long as this many plain scans. */
    private static final int SCANS_TO_PREPARE = 4;

    /** Coding them takes as long as this many. */
    private static final int SCANS_TO_CODE = 30;

    private final Engine plain;

    /** What the codes will be made with, apart from the threads. */
    private final BuildContext job;

    private final Lock coding = new ReentrantLock();

    /** The work that was done without codes, in plain scans. */
    private final AtomicLong scans = new AtomicLong();

    private volatile @Nullable MemoryRegion owner;
    private volatile @Nullable Engine coded;

    DeferredScanEngine(Rows rows, BuildContext job) {
        this.plain = new BlockScanEngine(new FlatEngine(rows, job.distance()), job.distance(), null);
        this.job = job.completing(Workers.ONE);
    }

    static boolean isIn(Sections sections) {
        return sections.has(SECTION);
    }

    static DeferredScanEngine open(Sections sections, Distance distance, MethodSpec spec) {
        long[] job = sections.longs(SECTION);
        Distance own = sections.has(LONGEST) ? new Distance.Dot(sections.doubles(LONGEST)[0]) : distance;
        return new DeferredScanEngine(
                Rows.open(sections.under("rows")), new BuildContext(own, spec, job[0], job[1], Workers.ONE));
    }

    @Override
    public void save(Sections sections) {
        plain.save(sections.put(SECTION, new long[] {job.seed(), job.expectedQueries()}));
        if (job.distance() instanceof Distance.Dot(double maxLength)) {
            sections.put(LONGEST, new double[] {maxLength});
        }
    }

    /** A later region shares the first, which therefore lasts longest. */
    @Override
    public void ownedBy(MemoryRegion region) {
        owner = Objects.requireNonNullElse(owner, region);
    }

    @Override
    public Engine inner() {
        return Objects.requireNonNullElse(coded, plain);
    }

    @Override
    public Engine forBatch(SearchRequest request, int queries, Workers workers) {
        // Each thread of a product prepares all the rows, which only a long batch hardly notices.
        boolean isProduct = queries / workers.threads() >= BlockScanEngine.MIN_QUERIES;
        boolean isLong = queries / workers.threads() >= BlockScanEngine.MIN_QUERIES_BESIDE_CODES;
        int work = isLong ? 1 : isProduct ? workers.threads() * SCANS_TO_PREPARE : queries;
        return (count(work, workers) ? inner() : plain).forBatch(request, queries, workers);
    }

    @Override
    public Searcher searcher() {
        return new Searcher() {
            private Searcher searcher = plain.searcher();
            private boolean readsCodes;

            @Override
            public void search(double[] query, Collector collector) {
                if (!readsCodes && count(1, Workers.ONE)) {
                    readsCodes = true;
                    searcher = inner().searcher();
                }
                searcher.search(query, collector);
            }
        };
    }

    /** Counts the work of one more search, and says whether there are codes for it. */
    private boolean count(int work, Workers workers) {
        MemoryRegion region = owner;
        boolean isDue = coded == null && scans.addAndGet(work) > SCANS_TO_CODE;
        if (isDue && region != null && !Thread.currentThread().isInterrupted() && coding.tryLock()) {
            try {
                coded = coded == null ? code(region, workers) : coded;
            } catch (CancellationException _) {
                // A single search is never cancelled, and a batch sees the interrupt for itself.
            } finally {
                coding.unlock();
            }
        }
        return coded != null;
    }

    /** Reopened from what it saves, the coded scan refers to none of its scratch space. */
    private Engine code(MemoryRegion segment, Workers workers) {
        FlatFactory scan = new FlatFactory();
        MemoryRegion region = segment.sibling();
        try {
            Sections kept = new Sections();
            Memory.using(region::allocate, () -> scan.build(rows(), job.completing(workers.silent())))
                    .save(kept);
            region.keepOnly(kept);
            segment.sharing(region);
            return scan.open(kept, job.distance(), job.spec());
        } finally {
            region.freeIfUnused();
        }
    }
}
