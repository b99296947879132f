package dev.kith;

import dev.kith.internal.attribute.RecordReader;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.segment.Change;
import dev.kith.internal.segment.DurableIndex;
import dev.kith.internal.segment.Lease;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.SpillDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Vectors under text keys, with typed attributes, filters and durable changes. It is embedded, and needs no server.
 *
 * {@snippet :
 * try (Store store = Store.builder().metric(Metric.COSINE).targetRecall(0.95).open(path)) {
 *     store.put("guide#0", vector, Map.of("doc", "guide", "year", 2024));
 *     List<Hit> hits = store.search(query, Query.nearest(10).where(Filter.ge("year", 2020)));
 * }
 * }
 *
 * <p>Any number of threads may search and change one store. A change is atomic, and is visible and on the disk when it
 * returns. One that cannot be written throws an {@link java.io.UncheckedIOException} and leaves the store as it was.
 * Segments are merged in the background. One process may write a store, and any number may read it.
 */
public final class Store implements AutoCloseable {
    private final Index index;

    /** Null unless changes go to a file. */
    private final @Nullable DurableIndex durable;

    private final boolean isReadOnly;

    Store(Index index, @Nullable DurableIndex durable, boolean isReadOnly) {
        this.index = index;
        this.durable = durable;
        this.isReadOnly = isReadOnly;
    }

    /** Starts a store with other settings than exact Euclidean search. */
    public static Builder builder() {
        return new Builder();
    }

    /** Opens a store or an index file for writing, as {@link Builder#open} does with no settings. */
    public static Store open(Path path) throws IOException {
        return builder().open(path);
    }

    /** Opens a store for reading, as {@link Builder#openReadOnly} does with no settings. */
    public static Store openReadOnly(Path path) throws IOException {
        return builder().openReadOnly(path);
    }

    /**
     * An index as a store. Changes go to the index, and so stay in memory until that is saved. Closing either closes
     * both.
     */
    public static Store of(Index index) {
        return new Store(index, null, false);
    }

    /**
     * Like {@link #of(Index)}, after giving every row a key and attributes in place of any that it has. Building an
     * index and then doing this is the quickest way to load many rows.
     *
     * @param keys the key for each id, or null where a row is to go by its id
     * @param attributes the attributes for each id
     * @throws IllegalArgumentException if a key is repeated, or an attribute is of no known type
     */
    public static Store of(Index index, LongFunction<@Nullable String> keys, LongFunction<Map<String, ?>> attributes) {
        index.live.label(id -> StoreBatch.record(keys.apply(id), attributes.apply(id)));
        return of(index);
    }

    /** The number of rows. */
    public int size() {
        return index.size();
    }

    /** The number of columns, or 0 until the first vector sets it. */
    public int dimensions() {
        return index.dimensions();
    }

    /** How distances are measured. */
    public Metric metric() {
        return index.metric();
    }

    /** The method of the largest segment. */
    public Method method() {
        return index.method();
    }

    /** The measured recall, as {@link Index#recall} gives it. */
    public Optional<Recall> recall() {
        return index.recall();
    }

    /** Whether any row has had a key. If not, all go by their ids, as those of a plain index do. */
    public boolean hasKeys() {
        return index.snapshot().hasKeys();
    }

    /** Whether a row has this key. */
    public boolean contains(String key) {
        return index.read(snapshot -> snapshot.idOf(key)).isPresent();
    }

    /** The vector and the attributes under a key. */
    public Optional<StoreEntry> get(String key) {
        return index.read(snapshot -> {
            OptionalLong found = snapshot.idOf(key);
            return found.stream()
                    .mapToObj(id -> new StoreEntry(id, snapshot.record(id), snapshot.row(id)))
                    .findFirst();
        });
    }

    /** All keys, in the order of their ids. */
    public List<String> keys() {
        return index.read(snapshot -> keys(snapshot, snapshot.ids()));
    }

    /** The keys of the rows that pass a filter, in the order of their ids. */
    public List<String> keys(Filter filter) {
        return index.read(snapshot -> keys(snapshot, snapshot.ids(filter.condition)));
    }

    /** The names of all attributes, in the order in which rows first have them. It reads every row that has any. */
    public Set<String> attributeNames() {
        return index.read(snapshot -> {
            Set<String> names = new LinkedHashSet<>();
            for (long id : snapshot.hasRecords() ? snapshot.ids() : new long[0]) {
                names.addAll(RecordReader.attributes(snapshot.record(id)).keySet());
            }
            return names;
        });
    }

    /** The key of the row that has an id, such as one from a search of the store's index, or else the id as text. */
    public String key(long id) {
        return RecordReader.key(record(id), id);
    }

    /** The attributes of the row that has an id. There are none if there is no such row. */
    public Map<String, Object> attributes(long id) {
        return RecordReader.attributes(record(id));
    }

    /** One attribute of the row that has an id, with its text: as it was {@link Spelled}, or else as it prints. */
    public Spelled attribute(long id, String name) {
        byte[] record = record(id);
        return new Spelled(RecordReader.spelling(record, name), RecordReader.value(record, name));
    }

    /** The k rows nearest to a vector. */
    public List<Hit> search(float[] vector, int k) {
        return search(vector, Query.nearest(k));
    }

    /** The rows around a vector that the query asks for, by distance and then by id unless they are diversified. */
    public List<Hit> search(float[] vector, Query query) {
        return search(Index.widen(vector), query);
    }

    /** Like {@link #search(float[], Query)}, for a vector of doubles. */
    public List<Hit> search(double[] vector, Query query) {
        try (Lease lease = index.live.lease()) {
            Snapshot snapshot = index.checked(lease.snapshot(), vector);
            if (durable != null) {
                durable.afterSearch(snapshot);
            }
            if (query.refinement.isNone()) {
                return hits(snapshot, SnapshotSearch.one(snapshot, vector, query));
            }
            return query.refinement.search(snapshot, vector, query).stream()
                    .map(near -> new Hit(near.id(), near.distance(), snapshot.record(near.id())))
                    .toList();
        }
    }

    /** The answers for many vectors, in their order and each by distance. This is faster than a search for each. */
    public List<List<Hit>> searchAll(Vectors vectors, Query query) {
        Workers workers = index.workersFor(query);
        if (durable != null) {
            durable.afterSearch(index.snapshot());
        }
        return index.read(snapshot ->
                SnapshotSearch.all(index.checked(snapshot, "query", vectors, workers), vectors.rows, query, workers)
                        .stream()
                        .map(found -> hits(snapshot, found))
                        .toList());
    }

    /** Adds a vector with no attributes, or replaces what the key has. */
    public void put(String key, float[] vector) {
        change(batch -> batch.put(key, vector));
    }

    /**
     * Adds a vector, or replaces the key's vector and all its attributes.
     *
     * @param attributes text, whole numbers, decimals, booleans, instants and lists of text; a null one is left out
     * @throws IllegalArgumentException if an attribute is of another type, or the vector has the wrong length or a
     *     value that is not finite
     */
    public void put(String key, float[] vector, Map<String, ?> attributes) {
        change(batch -> batch.put(key, vector, attributes));
    }

    /** Removes a key, and says whether it existed. */
    public boolean remove(String key) {
        return apply(batch -> batch.remove(key)) > 0;
    }

    /** Removes the rows that pass a filter, and returns how many there were. */
    public int removeWhere(Filter filter) {
        return apply(batch -> batch.removeWhere(filter));
    }

    /**
     * Makes several changes as one, with one flush. If {@code steps} throws, or one of them is refused, none is made.
     *
     * @param steps runs at once on this thread and under no lock; the store does not show its steps until it has ended
     */
    public void change(Consumer<StoreBatch> steps) {
        var _ = apply(steps);
    }

    /** Merges all rows into one segment now, on every thread, while searches and changes go on. */
    public void compact() {
        if (durable == null) {
            index.compact();
        } else {
            durable.compact();
        }
    }

    /** Saves a copy of the store as it is now in one file, while searches and changes go on. */
    public void save(Path copy) throws IOException {
        index.save(copy);
    }

    /**
     * Moves the log into the store's file, lets another process write it, and frees the memory. Searches that are
     * under way finish, and merges are left for the next opening.
     *
     * @throws java.io.UncheckedIOException if the file cannot be written; the log then stays, and nothing is lost
     */
    @Override
    public void close() {
        if (durable != null) {
            durable.close();
        }
        index.close();
    }

    @Override
    public String toString() {
        return index.toString().replaceFirst("Index", "Store");
    }

    /** Makes a change, and returns how many rows it removed. */
    private int apply(Consumer<StoreBatch> steps) {
        if (isReadOnly) {
            throw new UnsupportedOperationException("the store was opened read-only");
        }
        StoreBatch batch = new StoreBatch();
        steps.accept(batch);
        List<Consumer<ChangePlanner>> noted = batch.finish();
        int[] removed = {0};
        Function<Snapshot, Change> plan = snapshot -> {
            ChangePlanner planner = new ChangePlanner(snapshot, metric());
            noted.forEach(step -> step.accept(planner));
            removed[0] = planner.removedCount();
            return planner.finish();
        };
        if (durable == null) {
            index.live.apply(plan, index.workers());
        } else {
            durable.apply(plan);
        }
        return removed[0];
    }

    private byte[] record(long id) {
        try (Lease lease = index.live.lease()) {
            return lease.snapshot().record(id);
        }
    }

    private static List<Hit> hits(Snapshot snapshot, Neighbors found) {
        byte[][] records = snapshot.records(found.ids());
        Hit[] hits = new Hit[found.size()];
        for (int rank = 0; rank < hits.length; rank++) {
            hits[rank] = new Hit(found.id(rank), found.distance(rank), records[rank]);
        }
        return List.of(hits);
    }

    private static List<String> keys(Snapshot snapshot, long[] ids) {
        return Arrays.stream(ids)
                .sorted()
                .mapToObj(id -> RecordReader.key(snapshot.record(id), id))
                .toList();
    }

    /** The settings of a store. One that exists keeps its own, and refuses to open under another metric. */
    public static final class Builder {
        private final Index.Builder builder = Index.builder();
        private @Nullable Metric named;
        private long checkpointBytes = 32 << 20;

        private Builder() {}

        /** How distances are measured. The default is Euclidean. Your own distance must be given at every opening. */
        public Builder metric(Metric metric) {
            builder.metric(metric);
            named = metric;
            return this;
        }

        /** Rounds every vector to a precision, as {@link Index.Builder#precision} does. */
        public Builder precision(Precision precision) {
            builder.precision(precision);
            return this;
        }

        /** How neighbours are found. The default is {@link Method#auto}. */
        public Builder method(Method method) {
            builder.method(method);
            return this;
        }

        /** Allows approximate search that finds at least this share of the true neighbours, such as 0.95. */
        public Builder targetRecall(double recall) {
            builder.targetRecall(recall);
            return this;
        }

        /**
         * The most memory that a store under a recall target may keep resident, its rows included. Past it, Kith takes
         * leaner methods, down to {@code pq}. The default is the JVM's largest heap, and at least 2 GiB.
         *
         * @throws IllegalArgumentException if it is not positive
         */
        public Builder memoryBudget(long bytes) {
            builder.memoryBudget(bytes);
            return this;
        }

        /** Typical queries to measure the recall on, if yours differ from the rows. The store keeps a copy. */
        public Builder sampleQueries(Vectors queries) {
            builder.sampleQueries(queries);
            return this;
        }

        /** The seed of every random choice. The default is 0. */
        public Builder seed(long seed) {
            builder.seed(seed);
            return this;
        }

        /** The threads for batches and {@link Store#compact}; background merges take half. The default is all cores. */
        public Builder threads(int threads) {
            builder.threads(threads);
            return this;
        }

        /** Where the threads of batches and merges come from, as for {@link Index.Builder#executor}. */
        public Builder executor(Executor executor) {
            builder.executor(executor);
            return this;
        }

        /** The log moves into the store's file when it has this size and a quarter of that file's. The default is 32 MiB. */
        public Builder checkpointBytes(int bytes) {
            checkpointBytes = Checks.positive("checkpointBytes", bytes);
            return this;
        }

        /**
         * Opens a store or an index file for writing, or creates a store if there is no file. After a crash, this
         * recovers every change that had returned.
         *
         * @throws IOException if another store has the file open, or it is damaged, of a newer version or no index
         */
        public Store open(Path path) throws IOException {
            return StoreFile.open(path, builder.settings, named, checkpointBytes);
        }

        /**
         * Opens a store as it is now, even while another process writes it. Open it again to see later changes.
         *
         * @throws IOException if the file is absent, damaged, of a newer version or no index
         */
        public Store openReadOnly(Path path) throws IOException {
            return new Store(KithFile.openIndex(path, named, "store").using(builder.settings.workers), null, true);
        }

        /** An empty store with no file. Its merges are part of the changes that call for them, as an index's are. */
        public Store inMemory() {
            return of(builder.settings.emptyStore(SpillDirectory.NONE));
        }
    }
}
