package dev.kith.internal.segment;

import dev.kith.internal.exec.Workers;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writers that wait at the same time share one flush. One of them leads: it makes all their changes in turn,
 * logs them as one frame, and publishes the result. A change that is refused fails alone.
 */
final class GroupCommit {
    /** No more changes join a frame of this size. With one of the largest, it still fits an array. */
    private static final int MAX_GROUP_BYTES = 4 << 20;

    private final LiveIndex index;
    private final Consumer<byte[]> log;
    private final IntConsumer afterChange;
    private final Queue<Request> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hasLeader = new AtomicBoolean();

    private static final class Request {
        final Thread writer = Thread.currentThread();
        final Function<Snapshot, Change> plan;

        @Nullable
        Throwable failure;

        volatile boolean isDone;

        Request(Function<Snapshot, Change> plan) {
            this.plan = plan;
        }
    }

    /** Both callbacks run under the index's lock: {@code log} makes a frame durable, before it is published, and {@code afterChange} is told its rows. */
    GroupCommit(LiveIndex index, Consumer<byte[]> log, IntConsumer afterChange) {
        this.index = index;
        this.log = log;
        this.afterChange = afterChange;
    }

    /** An interrupt does not cut it short, since the caller could not tell whether the change was made. */
    void commit(Function<Snapshot, Change> plan) {
        Request request = new Request(plan);
        waiting.add(request);
        boolean wasInterrupted = false;
        while (!request.isDone) {
            wasInterrupted |= Thread.interrupted();
            if (hasLeader.compareAndSet(false, true)) {
                lead();
            } else {
                LockSupport.park(this);
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
        switch (request.failure) {
            case null -> {}
            case Error e -> throw e;
            case Throwable e -> throw (RuntimeException) e;
        }
    }

    private void lead() {
        List<Request> group = new ArrayList<>();
        try {
            index.exclusively(() -> commitGroup(group));
        } catch (RuntimeException | Error e) {
            group.forEach(request -> request.failure = request.failure == null ? e : request.failure);
        } finally {
            hasLeader.set(false);
            for (Request request : group) {
                request.isDone = true;
                LockSupport.unpark(request.writer);
            }
            Request next = waiting.peek();
            LockSupport.unpark(next == null ? null : next.writer);
        }
    }

    private List<Request> commitGroup(List<Request> group) {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        List<Transaction> transactions = new ArrayList<>();
        try {
            Snapshot snapshot = null;
            int changedRows = 0;
            for (Request request; frame.size() < MAX_GROUP_BYTES && (request = waiting.poll()) != null; ) {
                group.add(request);
                try {
                    Snapshot before = snapshot == null ? index.snapshot() : snapshot;
                    Change change = request.plan.apply(before);
                    if (change.size() > 0) {
                        byte[] encoded = change.encode();
                        transactions.add(index.begin(before, Workers.ONE));
                        Snapshot after = transactions.getLast().apply(change).result();
                        frame.writeBytes(encoded);
                        snapshot = after;
                        changedRows += change.size();
                    }
                } catch (RuntimeException e) {
                    request.failure = e;
                }
            }
            if (snapshot != null) {
                log.accept(frame.toByteArray());
                index.publish(snapshot);
                afterChange.accept(changedRows);
            }
            return group;
        } finally {
            transactions.forEach(Transaction::close);
        }
    }
}
