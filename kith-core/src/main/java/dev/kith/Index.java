package dev.kith;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.segment.Change;
import dev.kith.internal.segment.Lease;
import dev.kith.internal.segment.LiveIndex;
import dev.kith.internal.segment.RowBatch;
import dev.kith.internal.segment.RowFilter;
import dev.kith.internal.segment.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Rows prepared for finding neighbours.
 *
 * {@snippet :
 * try (Index index = Index.builder().metric(Metric.COSINE).targetRecall(0.95).build(Vectors.of(embeddings))) {
 *     Neighbors near = index.search(query, 10);
 * }
 * }
 *
 * <p>Any number of threads may search and change one index. A search never waits, and sees each change wholly or not
 * at all. Changes take turns, and one that fails leaves the index as it was.
 *
 * <p>An index owns its memory, and copies the rows that are added to it. {@link #close} frees that memory once the
 * running searches have ended; without it, the garbage collector does so some time later. For text keys, attributes
 * and durable writes, see {@link Store}.
 */
public final class Index implements AutoCloseable {
    final LiveIndex live;

    private final Metric metric;

    /** The file whose other sections a save keeps. */
    final KithFile file;

    private final boolean closesFile;

    private volatile Workers workers = Workers.allCores();

    Index(LiveIndex live, KithFile file, boolean closesFile) {
        this.live = live;
        this.metric = new Metric(live.snapshot().settings().distance());
        this.file = file;
        this.closesFile = closesFile;
    }

    /** An exact Euclidean index, by the method that suits the rows. Ids are row numbers. */
    public static Index of(Vectors rows) {
        return builder().build(rows);
    }

    /** Starts an index with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Maps a saved index into memory, after checking every byte of it. Changes stay in memory until {@link #save}.
     *
     * @throws IOException if the file cannot be read, is damaged, is of a newer version or holds no index
     */
    public static Index open(Path path) throws IOException {
        return KithFile.openIndex(path, null, "index");
    }

    /** Opens an index that was built with your own distance, which must have the same name as then. */
    public static Index open(Path path, Metric metric) throws IOException {
        return KithFile.openIndex(path, metric, "index");
    }

    /**
     * Opens a saved index, changes it and saves it, while other updates and saves of that file wait, in any process. If
     * the change throws, the file stays as it was.
     */
    public static void update(Path path, Consumer<Index> change) throws IOException {
        KithFile.update(path, file -> change.accept(file.requireIndexKind().index()));
    }

    /** Like {@link #update(Path, Consumer)}, for an index that was built with your own distance. */
    public static void update(Path path, Metric metric, Consumer<Index> change) throws IOException {
        KithFile.update(path, file -> change.accept(file.requireIndexKind().index(metric)));
    }

    /** The number of rows. */
    public int size() {
        return snapshot().size();
    }

    /** The number of columns, or 0 while no row has set it. */
    public int dimensions() {
        return snapshot().dimensions();
    }

    /** How the rows are stored. Unless the builder fixed it, this widens when a value needs more. */
    public Precision precision() {
        return Precision.of(snapshot().encoding());
    }

    /** How distances are measured. */
    public Metric metric() {
        return metric;
    }

    /** The method in use, which is never {@code auto}. */
    public Method method() {
        return new Method(snapshot().spec());
    }

    /** The recall that was asked for, if any. */
    public OptionalDouble targetRecall() {
        RecallTarget target = snapshot().settings().target();
        return target == null ? OptionalDouble.empty() : OptionalDouble.of(target.recall());
    }

    /** The measured recall. It is unknown only for an approximate method that was named without a target. */
    public Optional<Recall> recall() {
        return read(Recall::of);
    }

    /** All ids, in ascending order. */
    public long[] ids() {
        return read(Snapshot::ids);
    }

    /** Whether a row has this id. */
    public boolean contains(long id) {
        return read(snapshot -> snapshot.contains(id));
    }

    /**
     * A copy of the row that has an id.
     *
     * @throws java.util.NoSuchElementException if there is none
     */
    public double[] vector(long id) {
        return read(snapshot -> snapshot.row(id));
    }

    /** All rows, in the order of their ids. They outlive the index, so this may copy them. */
    public Vectors vectors() {
        return new Vectors(read(snapshot -> snapshot.rows(live.spill(), true).rows()));
    }

    /** The k rows nearest to a point. */
    public Neighbors search(double[] point, int k) {
        SearchRequest request = SearchRequest.nearest(Checks.positive("k", k));
        try (Lease lease = live.lease()) {
            return SnapshotSearch.one(checked(lease.snapshot(), point), point, request, RowFilter.NONE);
        }
    }

    /** The k rows nearest to a point. */
    public Neighbors search(float[] point, int k) {
        return search(widen(point), k);
    }

    /** The rows around a point that the query asks for. */
    public Neighbors search(double[] point, Query query) {
        try (Lease lease = live.lease()) {
            return SnapshotSearch.one(checked(lease.snapshot(), point), point, query);
        }
    }

    /** The rows around a point that the query asks for. */
    public Neighbors search(float[] point, Query query) {
        return search(widen(point), query);
    }

    /** The k nearest rows for each of many points, in their order. This is much faster than a search for each. */
    public List<Neighbors> searchAll(Vectors points, int k) {
        return searchAll(points, Query.nearest(k));
    }

    /** The answers for many points, in their order. This is much faster than a search for each. */
    public List<Neighbors> searchAll(Vectors points, Query query) {
        Workers batch = workersFor(query);
        return read(
                snapshot -> SnapshotSearch.all(checked(snapshot, "query", points, batch), points.rows, query, batch));
    }

    /**
     * Writes the answers for many points into flat arrays, with no object for any of them. The neighbours of point i
     * are from i * k up to (i + 1) * k, padded with the id -1 and an infinite distance if there are fewer.
     *
     * @param query one with a limit k
     * @throws IllegalArgumentException if the query has no limit, or an array has fewer than k places for each point
     */
    public void searchAll(Vectors points, Query query, long[] ids, double[] distances) {
        Checks.flatArrays(points.size(), query, ids.length, distances.length);
        Workers batch = workersFor(query);
        try (Lease lease = live.lease()) {
            SnapshotSearch.flat(
                    checked(lease.snapshot(), "query", points, batch), points.rows, query, batch, ids, distances);
        }
    }

    /**
     * The answers for many points that each have a query of their own, such as a filter for each user.
     *
     * @param queries one for each point; the first sets the batch's threads and progress
     * @throws IllegalArgumentException if there are more or fewer queries than points
     */
    public List<Neighbors> searchAll(Vectors points, List<Query> queries) {
        if (queries.size() != points.size()) {
            throw new IllegalArgumentException(
                    "there are " + points.size() + " points but " + queries.size() + " queries");
        }
        List<Query> each = List.copyOf(queries);
        Workers batch = each.isEmpty() ? workers : workersFor(each.getFirst()).inCallersContext();
        return read(snapshot ->
                SnapshotSearch.each(checked(snapshot, "query", points, batch), points.rows, each::get, batch));
    }

    /** Each row's k nearest among the other rows, in the order of their ids. */
    public List<Neighbors> searchSelf(int k) {
        return searchSelf(Query.nearest(k));
    }

    /** Each row's neighbours among the other rows, in the order of their ids. */
    public List<Neighbors> searchSelf(Query query) {
        return read(snapshot ->
                SnapshotSearch.self(snapshot, snapshot.rows(live.spill(), false), query, workersFor(query)));
    }

    /** How many rows a search would return, as in {@code count(point, Query.within(2.5))}, without listing them. */
    public int count(double[] point, Query query) {
        return read(snapshot -> SnapshotSearch.count(checked(snapshot, point), point, query));
    }

    /** How many rows a search would return, without listing them. */
    public int count(float[] point, Query query) {
        return count(widen(point), query);
    }

    /** The counts for many points, in their order. */
    public int[] countAll(Vectors points, Query query) {
        Workers batch = workersFor(query);
        return read(snapshot ->
                SnapshotSearch.countAll(checked(snapshot, "query", points, batch), points.rows, query, batch));
    }

    /** All pairs of rows at or within a distance of each other. */
    public Pairs pairsWithin(double radius) {
        return read(snapshot -> SnapshotSearch.pairs(snapshot, live.spill(), radius, workers()));
    }

    /**
     * The ids, in ascending order, of the rows between the corners of a box, its faces included. An infinite
     * coordinate leaves that side open. The answer is exact for every method.
     */
    public long[] inBox(double[] low, double[] high) {
        return read(snapshot -> {
            Checks.box(low, high, snapshot.dimensions(), metric);
            return SnapshotSearch.inBox(snapshot, low, high);
        });
    }

    /** Runs a batch and counts what its searches did. */
    public SearchCost cost(Vectors points, Query query) {
        Workers batch = workersFor(query);
        return read(
                snapshot -> SnapshotSearch.cost(checked(snapshot, "query", points, batch), points.rows, query, batch));
    }

    /** The id that the next row without one gets: one more than the highest that a row has ever had, or 0. */
    public long nextId() {
        return snapshot().nextId(1);
    }

    /** Adds a row, and returns its id. */
    public long add(double[] point) {
        return add(Vectors.of(point, point.length));
    }

    /** Adds a row, and returns its id. */
    public long add(float[] point) {
        return add(Vectors.of(point, point.length));
    }

    /** Adds rows with consecutive ids, and returns the first of them. */
    public long add(Vectors rows) {
        return live.exclusively(() -> {
            long first = snapshot().nextId(rows.size());
            live.apply(before -> putting(before, rows, () -> RowBatch.numbered(rows.rows, first)), workers());
            return first;
        });
    }

    /** Adds a row with an id, which must not exist. */
    public void add(long id, double[] point) {
        add(Vectors.of(point, point.length), new long[] {id});
    }

    /** Adds a row with an id, which must not exist. */
    public void add(long id, float[] point) {
        add(Vectors.of(point, point.length), new long[] {id});
    }

    /** Adds rows with their ids, none of which may exist or be repeated. */
    public void add(Vectors rows, long[] ids) {
        live.apply(
                before -> {
                    Checks.absent(ids, before);
                    return putting(before, rows, () -> RowBatch.of(rows.rows, ids, workers()));
                },
                workers());
    }

    /** Adds a row, or replaces the one that has this id. */
    public void put(long id, double[] point) {
        put(Vectors.of(point, point.length), new long[] {id});
    }

    /** Adds a row, or replaces the one that has this id. */
    public void put(long id, float[] point) {
        put(Vectors.of(point, point.length), new long[] {id});
    }

    /** Adds rows with their ids, and replaces those whose ids exist, which keep any key and attributes. No id may be repeated. */
    public void put(Vectors rows, long[] ids) {
        live.apply(
                before -> putting(before, rows, () -> {
                    RowBatch batch = RowBatch.of(rows.rows, ids, workers());
                    return before.hasRecords() ? batch.withRecords(before::record) : batch;
                }),
                workers());
    }

    /** Removes the rows that have these ids, and returns how many there were. */
    public int remove(long... ids) {
        return live.exclusively(() -> {
            int before = size();
            live.apply(_ -> Change.removing(ids), workers());
            return before - size();
        });
    }

    /**
     * Rebuilds a changed index now, so that it is as fast and as small as a fresh one. Changes do that by themselves
     * from time to time.
     */
    public void compact() {
        live.compact(workers());
    }

    /** Sets the threads for batches and for rebuilding. No result depends on it. */
    public synchronized void setThreads(int threads) {
        workers = workers.withThreads(Checks.positive("threads", threads));
    }

    /** Sets where the threads beside the caller's come from, as {@link Builder#executor} does. */
    public synchronized void setExecutor(Executor executor) {
        workers = workers.withExecutor(executor);
    }

    /** Sets who hears how the rebuilding after a change, and {@link #pairsWithin}, are getting on. */
    public synchronized void setProgress(Progress progress) {
        workers = workers.withListener(progress::report);
    }

    /**
     * Writes the index to a file, atomically and durably: after a failure or a crash, the path holds the old file or
     * the new one. An opened index keeps the other sections of its file, such as column names. Where others may change
     * the file too, use {@link #update}.
     */
    public void save(Path path) throws IOException {
        file.save(path, this);
    }

    /**
     * Frees the index's memory and releases its file, once the searches that are under way have ended. Results stay
     * valid; any other use throws {@link IllegalStateException}.
     */
    @Override
    public void close() {
        live.close();
        if (closesFile) {
            file.close();
        }
    }

    @Override
    public String toString() {
        if (live.isClosed()) {
            return "Index[closed]";
        }
        Snapshot now = snapshot();
        return "Index[" + now.size() + " x " + now.dimensions() + ", " + metric + ", " + now.spec() + "]";
    }

    /** The latest snapshot, for its counts and settings alone. */
    Snapshot snapshot() {
        return live.snapshot();
    }

    /** Reads the latest snapshot, whose memory stays valid meanwhile. */
    <T> T read(Function<Snapshot, T> reader) {
        try (Lease lease = live.lease()) {
            return reader.apply(lease.snapshot());
        }
    }

    Snapshot checked(Snapshot snapshot, double[] point) {
        Checks.point(point, snapshot.dimensions(), metric);
        return snapshot;
    }

    Snapshot checked(Snapshot snapshot, String noun, Vectors points, Workers workers) {
        Checks.rows(noun, points.rows, snapshot.dimensions(), metric, workers);
        return snapshot;
    }

    Workers workers() {
        return metric.isCustom() ? workers.inCallersContext() : workers;
    }

    Workers workersFor(Query query) {
        return query.workers(workers());
    }

    /** Takes the threads and the executor of a builder. */
    synchronized Index using(Workers given) {
        workers = given.silent();
        return this;
    }

    private Change putting(Snapshot before, Vectors rows, Supplier<RowBatch> batch) {
        Checks.room(checked(before, "row", rows, workers()).size(), rows.size());
        Checks.storable(rows.rows, before);
        return Change.putting(batch.get());
    }

    static double[] widen(float[] point) {
        double[] wide = new double[point.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = point[i];
        }
        return wide;
    }

    /** The settings of an index. */
    public static final class Builder {
        final BuildSettings settings = new BuildSettings();

        private Builder() {}

        /** How distances are measured. The default is Euclidean. */
        public Builder metric(Metric metric) {
            settings.metric = metric;
            return this;
        }

        /**
         * Rounds the rows, and all that are added later, to a precision. A value beyond its range is refused. By
         * default rows keep their own precision. Queries are never rounded.
         */
        public Builder precision(Precision precision) {
            settings.precision = precision;
            return this;
        }

        /** How neighbours are found. The default is {@link Method#auto}. */
        public Builder method(Method method) {
            settings.method = method;
            return this;
        }

        /**
         * Allows approximate search that finds at least this share of the true neighbours, such as 0.95. Kith measures
         * the recall on your data, and takes the method and effort that reach it soonest, which may be an exact search.
         */
        public Builder targetRecall(double recall) {
            settings.recall = OptionalDouble.of(new RecallTarget(recall, null, 0).recall());
            return this;
        }

        /**
         * The most memory that an index under a recall target may keep resident, its rows included. Past it, Kith takes
         * leaner methods, down to {@code pq}. The default is the JVM's largest heap, and at least 2 GiB.
         *
         * @throws IllegalArgumentException if it is not positive
         */
        public Builder memoryBudget(long bytes) {
            if (bytes < 1) {
                throw new IllegalArgumentException("the memory budget must be at least 1 byte, not " + bytes);
            }
            settings.memoryBudget = bytes;
            return this;
        }

        /** Typical queries to measure the recall on, if yours differ from the rows. The index keeps a copy. */
        public Builder sampleQueries(Vectors queries) {
            settings.sampleQueries = queries;
            return this;
        }

        /** The threads for the build and for batches. The default is all cores. No result depends on it. */
        public Builder threads(int threads) {
            settings.workers = settings.workers.withThreads(Checks.positive("threads", threads));
            return this;
        }

        /**
         * Where the threads beside the caller's come from, in place of Kith's own pool. The caller does whatever work
         * the executor has not started, so it may be busy, bounded or even shut down.
         */
        public Builder executor(Executor executor) {
            settings.workers = settings.workers.withExecutor(executor);
            return this;
        }

        /** The seed of every random choice in the build. The default is 0. */
        public Builder seed(long seed) {
            settings.seed = seed;
            return this;
        }

        /** About how many queries the index will answer. With few, it skips preparation that would not pay. */
        public Builder expectedQueries(long queries) {
            settings.expectedQueries = queries;
            return this;
        }

        /** Who hears how the build is getting on. */
        public Builder progress(Progress progress) {
            settings.workers = settings.workers.withListener(progress::report);
            return this;
        }

        /**
         * Builds the index. Ids are row numbers from 0. The index may share the table's memory, which is safe since a
         * table never changes; memory under {@link Vectors#wrap} must stay open for as long as the index is used.
         */
        public Index build(Vectors rows) {
            return settings.build(rows, stored -> RowBatch.numbered(stored, 0));
        }

        /** Builds the index with an id for each row. No id may be repeated. */
        public Index build(Vectors rows, long[] ids) {
            return settings.build(rows, stored -> RowBatch.of(stored, ids, settings.workers));
        }
    }
}
