package dev.kith;

import dev.kith.plan.Engines;
import dev.kith.search.Answers;
import dev.kith.search.Engine;
import dev.kith.search.Recipe;
import dev.kith.search.Request;
import dev.kith.search.SearcherPool;
import dev.kith.search.Work;
import dev.kith.search.Workers;
import java.util.AbstractList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** Rows prepared for finding neighbours. Any number of threads may search one index. */
public final class Index {
    private final Engine engine;
    private final SearcherPool pool;
    private final Metric metric;
    private final int size;
    private final int dimensions;
    private final int threads;

    private Index(Engine engine, Vectors rows, Builder builder) {
        this.engine = engine;
        this.pool = new SearcherPool(engine);
        this.metric = builder.metric;
        this.size = rows.size();
        this.dimensions = rows.dimensions();
        this.threads = builder.threads;
    }

    /** An exact Euclidean index, by the method that suits the rows. Ids are row numbers. */
    public static Index of(Vectors rows) {
        return builder().build(rows);
    }

    /** Starts an index with other settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** The number of rows. */
    public int size() {
        return size;
    }

    /** The number of columns. */
    public int dimensions() {
        return dimensions;
    }

    /** How distances are measured. */
    public Metric metric() {
        return metric;
    }

    /** The method in use, which is never {@code auto}. */
    public Method method() {
        return new Method(engine.spec());
    }

    /** The k rows nearest to a point. */
    public Neighbors search(double[] point, int k) {
        return search(point, Query.nearest(k));
    }

    /** The rows around a point that the query asks for. */
    public Neighbors search(double[] point, Query query) {
        Checks.point(point, dimensions, metric);
        return Neighbors.of(pool.search(point, request(query)), row -> row);
    }

    /** The answers for many points, in their order. This is much faster than a search for each. */
    public List<Neighbors> searchAll(Vectors points, Query query) {
        Answers answers = answer(points, query);
        return view(points.size(), i -> Neighbors.of(answers.get(i), row -> row));
    }

    /** Each row's neighbours among the other rows, in the order of their ids. */
    public List<Neighbors> searchSelf(Query query) {
        List<Neighbors> found = searchAll(new Vectors(engine.rows()), query.limit(Math.min(query.k, size) + 1));
        return view(size, i -> found.get(i).without(i, query.k));
    }

    /** The ids, in ascending order, of the rows between the corners of a box, its faces included. */
    public long[] inBox(double[] low, double[] high) {
        LongStream.Builder found = LongStream.builder();
        engine.inBox(low, high, found::add);
        return found.build().sorted().toArray();
    }

    /** Runs a batch and counts what its searches did. */
    public SearchCost cost(Vectors points, Query query) {
        Work work = answer(points, query).work();
        double count = Math.max(1, points.size());
        return new SearchCost(work.visited() / count, work.scored() / count);
    }

    private Answers answer(Vectors points, Query query) {
        Workers workers = query.workers(threads);
        Checks.rows("query", points.rows, dimensions, metric, workers);
        return Answers.search(engine, points.rows, request(query), workers);
    }

    private static Request request(Query query) {
        LongPredicate filter = query.filter;
        return new Request(query.k, query.radius, filter == null ? null : filter::test, query.effort, false);
    }

    private static List<Neighbors> view(int size, IntFunction<Neighbors> element) {
        return new AbstractList<>() {
            @Override
            public Neighbors get(int index) {
                return element.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** The settings of an index. */
    public static final class Builder {
        private Metric metric = Metric.EUCLIDEAN;
        private Method method = Method.auto();
        private int threads = Runtime.getRuntime().availableProcessors();
        private long seed;
        private long expectedQueries = Long.MAX_VALUE;
        private Progress progress = Progress.NONE;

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
            Workers workers = new Workers(threads, progress::report);
            Checks.rows("row", rows.rows, rows.dimensions(), metric, workers);
            Recipe recipe = new Recipe(metric.distance, method.spec, seed, expectedQueries, workers);
            return new Index(Engines.build(rows.rows, recipe), rows, this);
        }
    }
}
