package dev.kith.internal.segment;

import dev.kith.internal.exec.BackgroundTask;
import dev.kith.internal.exec.Workers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Merges a store's segments while writes and searches go on. One thread does the merges that the policy asks for. While
 * it is busy with a long one, a second keeps the segments that arrive meanwhile few. Both take the lock only to choose
 * their sources and to swap in the result.
 *
 * <p>Searches also call for merges. Rebuilding a row costs about one search, so all is merged once the searches have
 * lost that much to small segments and removed rows. During a {@link BulkLoad}, segments are only kept few.
 */
final class BackgroundMerges {

    /** One search in this many is counted, so that searching threads seldom write to the same line. */
    private static final int SEARCHES_PER_SAMPLE = 64;

    /** Any merge costs at least this many searches. */
    private static final int MIN_MERGE_COST = 10_000;

    private static final long LOAD_POLL_NANOS = 10_000_000;

    private final LiveIndex index;
    private final Workers workers;
    private final BackgroundTask main = new BackgroundTask("kith-merge", this::mergeDue);
    private final BackgroundTask backlog = new BackgroundTask("kith-merge-backlog", this::mergeBacklog);
    private final BulkLoad load = new BulkLoad(System.nanoTime());
    private final AtomicLong lostSearches = new AtomicLong();

    /** The sources of the running merges. The index's lock guards it. */
    private final Set<SegmentCore> busy = new HashSet<>();

    /** A merge with a lease on its sources. */
    private record Claim(Merge merge, Lease lease) {}

    BackgroundMerges(LiveIndex index, Workers workers) {
        this.index = index;
        this.workers = workers;
    }

    /** Starts whatever merge a new snapshot calls for. The caller holds the index's lock. */
    void afterChange(Snapshot snapshot, int changedRows) {
        load.changed(changedRows, System.nanoTime());
        if (firstDue(snapshot) < snapshot.built.size()) {
            main.request();
        }
        if (!busy.isEmpty() && firstInBacklog(snapshot) < snapshot.built.size()) {
            backlog.request();
        }
    }

    void afterSearch(Snapshot snapshot) {
        load.searched();
        if (snapshot.built.isEmpty()
                || LiveIndex.isCompact(snapshot)
                || ThreadLocalRandom.current().nextInt(SEARCHES_PER_SAMPLE) > 0) {
            return;
        }
        double loss = snapshot.mergePolicy().loss(snapshot.built.getFirst(), snapshot.size());
        lostSearches.addAndGet(Math.round(loss * SEARCHES_PER_SAMPLE));
        if (hasLostEnough(snapshot)) {
            main.request();
        }
    }

    /** Merges all that exists now on the caller's thread, in place of the merges that are running. */
    synchronized void compact() {
        main.pause(true);
        backlog.pause(true);
        try {
            var _ = run(_ -> 0, true, merge -> {
                backlog.resume();
                try {
                    return merge.run(index.builder(index.snapshot(), workers));
                } finally {
                    backlog.pause(false);
                }
            });
        } finally {
            backlog.resume();
            main.resume();
        }
    }

    /** Abandons the running merges, and starts no more. */
    synchronized void stop() {
        main.pause(true);
        backlog.pause(true);
    }

    private void mergeDue() {
        // Half the threads are left to searches and writes.
        SegmentBuilder builder =
                index.builder(index.snapshot(), workers.withThreads(Math.ceilDiv(workers.threads(), 2)));
        boolean hasMerged = true;
        while (hasMerged && !Thread.currentThread().isInterrupted()) {
            if (load.isUnderWay(System.nanoTime())) {
                if (!run(this::firstInBacklog, false, merge -> merge.runPlainly(builder))) {
                    LockSupport.parkNanos(LOAD_POLL_NANOS);
                }
                continue;
            }
            load.building();
            boolean isFull = hasLostEnough(index.snapshot());
            hasMerged = run(snapshot -> isFull ? 0 : firstDue(snapshot), isFull, merge -> merge.run(builder));
        }
    }

    private void mergeBacklog() {
        SegmentBuilder builder = index.builder(index.snapshot(), Workers.ONE);
        var _ = run(
                snapshot -> busy.isEmpty() ? snapshot.built.size() : firstInBacklog(snapshot),
                false,
                merge -> load.isUnderWay(System.nanoTime()) ? merge.runPlainly(builder) : merge.runQuickly(builder));
    }

    /** Merges from the segment that {@code choice} names, and says whether there was anything to merge. */
    private boolean run(ToIntFunction<Snapshot> choice, boolean isFull, Function<Merge, @Nullable Segment> build) {
        Claim claim = index.<@Nullable Claim>exclusively(() -> claim(choice, isFull));
        if (claim == null) {
            return false;
        }
        // The lease ends last, so that this thread and not a writer frees the sources.
        try (var _ = claim.lease) {
            Segment merged = build.apply(claim.merge);
            if (merged != null) {
                claim.merge.prepare(merged, claim.lease.snapshot());
            }
            index.update(Workers.ONE, transaction -> transaction.replace(claim.merge.sources(), merged));
        } finally {
            index.exclusively(() -> busy.removeAll(Set.copyOf(cores(claim.merge.sources()))));
        }
        if (claim.merge.isFirst()) {
            lostSearches.set(0);
        }
        return index.exclusively(() -> {
            afterChange(index.snapshot(), 0);
            return true;
        });
    }

    private @Nullable Claim claim(ToIntFunction<Snapshot> choice, boolean isFull) {
        if (isFull) {
            index.update(Workers.ONE, transaction -> transaction.seal(true));
        }
        Snapshot snapshot = index.snapshot();
        int first = choice.applyAsInt(snapshot);
        List<Segment> sources = snapshot.built.stream()
                .skip(first)
                .takeWhile(segment -> !busy.contains(segment.core))
                .toList();
        if (sources.isEmpty() || isBuilt(sources, first == 0, snapshot.mergePolicy())) {
            return null;
        }
        busy.addAll(cores(sources));
        return new Claim(new Merge(sources, snapshot.shape, first == 0), index.lease());
    }

    /** Whether a merge would give what there is already. */
    private static boolean isBuilt(List<Segment> sources, boolean isFirst, MergePolicy policy) {
        Segment only = sources.getFirst();
        return sources.size() == 1
                && only.removedCount() == 0
                && (!only.core.isProvisional || (!isFirst && policy.isSmall(only.size())));
    }

    private static int firstDue(Snapshot snapshot) {
        return snapshot.mergePolicy().firstDue(snapshot.built, 0, 0);
    }

    private int firstInBacklog(Snapshot snapshot) {
        int floor = snapshot.built.size();
        while (floor > 0 && !busy.contains(snapshot.built.get(floor - 1).core)) {
            floor--;
        }
        return MergePolicy.firstInBacklog(snapshot.built, floor);
    }

    private boolean hasLostEnough(Snapshot snapshot) {
        return lostSearches.get() > Math.max(MIN_MERGE_COST, snapshot.size());
    }

    private static List<SegmentCore> cores(List<Segment> segments) {
        return segments.stream().map(segment -> segment.core).toList();
    }
}
