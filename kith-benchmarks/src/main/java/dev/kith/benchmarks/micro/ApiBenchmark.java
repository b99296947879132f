package dev.kith.benchmarks.micro;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Searches;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The common calls on indexes that fit in cache, where their fixed costs show. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@State(Scope.Thread)
public class ApiBenchmark {
    private static final int ROWS = 10_000;
    private static final int QUERIES = 1024;
    private static final Query NEAREST = Query.nearest(10).threads(1);
    private static final Query EVEN = NEAREST.where(id -> id % 2 == 0);

    private final Vectors cloud = uniform(ROWS, 3);
    private final Index cloudIndex = Index.of(cloud);
    private final double[][] cloudPoints = DataSet.points(uniform(QUERIES, 3));
    private final Index embeddingIndex = Index.of(uniform(ROWS, 128));
    private final Vectors embeddingQueries = uniform(QUERIES, 128);
    private final double[][] embeddingPoints = DataSet.points(embeddingQueries);
    private int next;

    @Benchmark
    public Neighbors searchCloud() {
        return cloudIndex.search(cloudPoints[advance()], NEAREST);
    }

    @Benchmark
    public Neighbors searchCloudFiltered() {
        return cloudIndex.search(cloudPoints[advance()], EVEN);
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public Index buildCloudPerRow() {
        return Index.builder().threads(1).build(cloud);
    }

    @Benchmark
    public Neighbors searchEmbeddings() {
        return embeddingIndex.search(embeddingPoints[advance()], NEAREST);
    }

    @Benchmark
    @OperationsPerInvocation(QUERIES)
    public double searchAllEmbeddingsPerQuery() {
        return Searches.batch(embeddingIndex, embeddingQueries, NEAREST);
    }

    private int advance() {
        next = (next + 1) % QUERIES;
        return next;
    }

    private static Vectors uniform(int size, int dimensions) {
        SplittableRandom random = new SplittableRandom(size);
        return Vectors.generate(
                size, dimensions, Precision.FLOAT, (_, row) -> Arrays.setAll(row, _ -> random.nextDouble()));
    }
}
