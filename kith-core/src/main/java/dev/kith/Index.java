package dev.kith;

import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.plan.RecallTarget;
import dev.kith.internal.segment.IndexSettings;
import dev.kith.internal.segment.RowBatch;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.segment.Transaction;
import dev.kith.internal.store.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows prepared for finding neighbours.
 *
 * <p>Any number of threads may search and change one index. A search never waits, and sees each change wholly or not
 * at all. Changes take turns, and one that fails leaves the index as it was.
 *
 * <p>Only an index that was opened from a file needs closing.
 */
public final class Index implements AutoCloseable {
    private final Object changing = new Object();
    private final Metric metric;

    /** The file that this index keeps open, if any. */
    private final @Nullable KithFile source;

    /** Null once the index is closed. */
    private volatile @Nullable Snapshot current;

    private volatile int threads = Runtime.getRuntime().availableProcessors();
    private volatile Progress progress = Progress.NONE;

    Index(Snapshot snapshot, @Nullable KithFile source) {
        this.metric = new Metric(snapshot.settings().distance());
        this.source = source;
        this.current = snapshot;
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
        return KithFile.openIndex(path, null);
    }

    /** Opens an index that was built with your own distance, which must have the same name as then. */
    public static Index open(Path path, Metric metric) throws IOException {
        return KithFile.openIndex(path, metric);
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

    /** How the rows are stored. An index of floats turns to doubles when it is given a value that needs them. */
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
        return Recall.of(snapshot());
    }

    /** All ids, in ascending order. */
    public long[] ids() {
        return snapshot().ids();
    }

    /** Whether a row has this id. */
    public boolean contains(long id) {
        return snapshot().contains(id);
    }

    /**
     * A copy of the row that has an id.
     *
     * @throws java.util.NoSuchElementException if there is none
     */
    public double[] vector(long id) {
        return snapshot().row(id);
    }

    /** All rows, in the order of their ids. Those of an opened index can be read only until it is closed. */
    public Vectors vectors() {
        return new Vectors(snapshot().rows().rows());
    }

    /** The k rows nearest to a point. */
    public Neighbors search(double[] point, int k) {
        return SnapshotSearch.one(snapshotFor(point), point, SearchRequest.nearest(Checks.positive("k", k)), null);
    }

    /** The k rows nearest to a point. */
    public Neighbors search(float[] point, int k) {
        return search(widen(point), k);
    }

    /** The rows around a point that the query asks for. */
    public Neighbors search(double[] point, Query query) {
        return SnapshotSearch.one(snapshotFor(point), point, query.request, query.filter);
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
        Workers workers = query.workers(threads);
        return SnapshotSearch.all(snapshotFor("query", points, workers), points.rows, query, workers);
    }

    /** Each row's k nearest among the other rows, in the order of their ids. */
    public List<Neighbors> searchSelf(int k) {
        return searchSelf(Query.nearest(k));
    }

    /** Each row's neighbours among the other rows, in the order of their ids. */
    public List<Neighbors> searchSelf(Query query) {
        return SnapshotSearch.self(snapshot(), query, query.workers(threads));
    }

    /** How many rows a search would return, as in {@code count(point, Query.within(2.5))}, without listing them. */
    public int count(double[] point, Query query) {
        return SnapshotSearch.count(snapshotFor(point), point, query);
    }

    /** How many rows a search would return, without listing them. */
    public int count(float[] point, Query query) {
        return count(widen(point), query);
    }

    /** The counts for many points, in their order. */
    public int[] countAll(Vectors points, Query query) {
        Workers workers = query.workers(threads);
        return SnapshotSearch.countAll(snapshotFor("query", points, workers), points.rows, query, workers);
    }

    /** All pairs of rows at or within a distance of each other. */
    public Pairs pairsWithin(double radius) {
        return SnapshotSearch.pairs(snapshot(), Query.within(radius), workers());
    }

    /**
     * The ids, in ascending order, of the rows between the corners of a box, its faces included. An infinite
     * coordinate leaves that side open. The answer is exact for every method.
     */
    public long[] inBox(double[] low, double[] high) {
        Snapshot snapshot = snapshot();
        Checks.box(low, high, snapshot.dimensions(), metric);
        return SnapshotSearch.inBox(snapshot, low, high);
    }

    /** Runs a batch and counts what its searches did. */
    public SearchCost cost(Vectors points, Query query) {
        Workers workers = query.workers(threads);
        return SnapshotSearch.cost(snapshotFor("query", points, workers), points.rows, query, workers);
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
        synchronized (changing) {
            Snapshot before = snapshotFor("row", rows, workers());
            Checks.room(before.size(), rows.size());
            long first = before.nextId(rows.size());
            current = new Transaction(before, workers())
                    .add(RowBatch.numbered(rows.rows, first))
                    .finish();
            return first;
        }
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
        synchronized (changing) {
            Checks.absent(ids, snapshot());
            put(rows, ids);
        }
    }

    /** Adds a row, or replaces the one that has this id. */
    public void put(long id, double[] point) {
        put(Vectors.of(point, point.length), new long[] {id});
    }

    /** Adds a row, or replaces the one that has this id. */
    public void put(long id, float[] point) {
        put(Vectors.of(point, point.length), new long[] {id});
    }

    /** Adds rows with their ids, and replaces those whose ids exist. No id may be repeated. */
    public void put(Vectors rows, long[] ids) {
        synchronized (changing) {
            Workers workers = workers();
            Snapshot before = snapshotFor("row", rows, workers);
            Checks.room(before.size(), rows.size());
            RowBatch batch = RowBatch.of(rows.rows, ids, workers);
            current = new Transaction(before, workers).remove(ids).add(batch).finish();
        }
    }

    /** Removes the rows that have these ids, and returns how many there were. */
    public int remove(long... ids) {
        synchronized (changing) {
            Snapshot before = snapshot();
            Snapshot after = new Transaction(before, workers()).remove(ids).finish();
            current = after;
            return before.size() - after.size();
        }
    }

    /**
     * Rebuilds a changed index now, so that it is as fast and as small as a fresh one. Changes do that by themselves
     * from time to time.
     */
    public void compact() {
        synchronized (changing) {
            current = new Transaction(snapshot(), workers()).compact();
        }
    }

    /** Sets the threads for batches and for rebuilding. No result depends on it. */
    public void setThreads(int threads) {
        this.threads = Checks.positive("threads", threads);
    }

    /** Sets who hears how the rebuilding after a change, and {@link #pairsWithin}, are getting on. */
    public void setProgress(Progress progress) {
        this.progress = progress;
    }

    /**
     * Writes the index to a file, atomically and durably: after a failure or a crash, the path holds the old file or
     * the new one. An opened index keeps the other sections of its file, such as column names. Where others may change
     * the file too, use {@link #update}.
     */
    public void save(Path path) throws IOException {
        (source == null ? KithFile.create(KithFile.INDEX) : source).put(this).save(path);
    }

    /** Releases the file, if there is one. Results stay valid; any other use throws {@link IllegalStateException}. */
    @Override
    public void close() {
        synchronized (changing) {
            current = null;
            if (source != null) {
                source.close();
            }
        }
    }

    @Override
    public String toString() {
        Snapshot now = current;
        return now == null
                ? "Index[closed]"
                : "Index[" + now.size() + " x " + now.dimensions() + ", " + metric + ", " + now.spec() + "]";
    }

    Snapshot snapshot() {
        Snapshot snapshot = current;
        if (snapshot == null) {
            throw new IllegalStateException("the index is closed");
        }
        return snapshot;
    }

    private Snapshot snapshotFor(double[] point) {
        Snapshot snapshot = snapshot();
        Checks.point(point, snapshot.dimensions(), metric);
        return snapshot;
    }

    private Snapshot snapshotFor(String noun, Vectors points, Workers workers) {
        Snapshot snapshot = snapshot();
        Checks.rows(noun, points.rows, snapshot.dimensions(), metric, workers);
        return snapshot;
    }

    private Workers workers() {
        return new Workers(threads, progress::report);
    }

    private static double[] widen(float[] point) {
        double[] wide = new double[point.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = point[i];
        }
        return wide;
    }

    /** The settings of an index. */
    public static final class Builder {
        private Metric metric = Metric.EUCLIDEAN;
        private Method method = Method.auto();
        private int threads = Runtime.getRuntime().availableProcessors();
        private long seed;
        private long expectedQueries = Long.MAX_VALUE;
        private Progress progress = Progress.NONE;
        private OptionalDouble recall = OptionalDouble.empty();
        private @Nullable Vectors sampleQueries;

        private Builder() {}

        /** How distances are measured. The default is Euclidean. */
        public Builder metric(Metric metric) {
            this.metric = metric;
            return this;
        }

        /** How neighbours are found. The default is {@link Method#auto}. */
        public Builder method(Method method) {
            this.method = method;
            return this;
        }

        /**
         * Allows approximate search that finds at least this share of the true neighbours, such as 0.95. Kith measures
         * the recall on your data, and takes the method and effort that reach it soonest, which may be an exact search.
         */
        public Builder targetRecall(double recall) {
            this.recall = OptionalDouble.of(new RecallTarget(recall, null).recall());
            return this;
        }

        /** Typical queries to measure the recall on, if yours differ from the rows. The index keeps a copy. */
        public Builder sampleQueries(Vectors queries) {
            this.sampleQueries = queries;
            return this;
        }

        /** The threads for the build and for batches. The default is all cores. No result depends on it. */
        public Builder threads(int threads) {
            this.threads = Checks.positive("threads", threads);
            return this;
        }

        /** The seed of every random choice in the build. The default is 0. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** About how many queries the index will answer. With few, it skips preparation that would not pay. */
        public Builder expectedQueries(long queries) {
            this.expectedQueries = queries;
            return this;
        }

        /** Who hears how the build is getting on. */
        public Builder progress(Progress progress) {
            this.progress = progress;
            return this;
        }

        /** Builds the index. Ids are row numbers from 0. */
        public Index build(Vectors rows) {
            IndexSettings settings = check(rows);
            return build(RowBatch.numbered(rows.rows, 0), settings);
        }

        /** Builds the index with an id for each row. No id may be repeated. */
        public Index build(Vectors rows, long[] ids) {
            IndexSettings settings = check(rows);
            return build(RowBatch.of(rows.rows, ids, workers()), settings);
        }

        private Index build(RowBatch batch, IndexSettings settings) {
            Index index = new Index(Snapshot.build(batch, settings, expectedQueries, workers()), null);
            index.setThreads(threads);
            return index;
        }

        private IndexSettings check(Vectors rows) {
            IndexSettings settings = new IndexSettings(metric.distance, method.spec, seed, target(rows.dimensions()));
            Checks.rows("row", rows.rows, rows.dimensions(), metric, workers());
            return settings;
        }

        private @Nullable RecallTarget target(int dimensions) {
            if (sampleQueries == null) {
                return recall.isEmpty() ? null : new RecallTarget(recall.getAsDouble(), null);
            }
            if (recall.isEmpty() || sampleQueries.size() == 0) {
                throw new IllegalArgumentException("sample queries need a target recall, and at least one query");
            }
            Rows queries = sampleQueries.rows;
            Checks.rows("sample query", queries, dimensions, metric, workers());
            return new RecallTarget(
                    recall.getAsDouble(),
                    queries.select(IntStream.range(0, queries.size()).toArray()));
        }

        private Workers workers() {
            return new Workers(threads, progress::report);
        }
    }
}
