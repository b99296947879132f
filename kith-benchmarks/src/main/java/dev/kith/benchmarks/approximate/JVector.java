package dev.kith.benchmarks.approximate;

import static io.github.jbellis.jvector.vector.VectorSimilarityFunction.EUCLIDEAN;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Timed;
import io.github.jbellis.jvector.disk.RandomAccessReader;
import io.github.jbellis.jvector.disk.ReaderSupplierFactory;
import io.github.jbellis.jvector.disk.SimpleWriter;
import io.github.jbellis.jvector.graph.GraphIndexBuilder;
import io.github.jbellis.jvector.graph.GraphSearcher;
import io.github.jbellis.jvector.graph.ImmutableGraphIndex;
import io.github.jbellis.jvector.graph.ListRandomAccessVectorValues;
import io.github.jbellis.jvector.graph.RandomAccessVectorValues;
import io.github.jbellis.jvector.graph.SearchResult;
import io.github.jbellis.jvector.graph.disk.OnDiskGraphIndex;
import io.github.jbellis.jvector.graph.similarity.DefaultSearchScoreProvider;
import io.github.jbellis.jvector.graph.similarity.SearchScoreProvider;
import io.github.jbellis.jvector.quantization.PQVectors;
import io.github.jbellis.jvector.quantization.ProductQuantization;
import io.github.jbellis.jvector.util.Bits;
import io.github.jbellis.jvector.vector.VectorizationProvider;
import io.github.jbellis.jvector.vector.types.VectorFloat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.stream.Stream;

/** JVector's layered graph, walked on floats in memory, or on product-quantized codes with a re-rank. */
final class JVector implements Library {
    private static final int DEGREE = 32;
    private static final int BEAM = 100;
    private static final float OVERFLOW = 1.2f;
    private static final float ALPHA = 1.2f;
    private static final int CENTROIDS = 256;
    private static final List<Integer> COLUMNS_PER_CODE = List.of(4, 8);

    @Override
    public double build(DataSet set, Path folder) throws IOException {
        Vectors base = set.base();
        RandomAccessVectorValues rows = values(base);
        // JVector's own pool counts physical cores, and guesses them as half of those that it sees.
        try (ForkJoinPool pool = new ForkJoinPool(CORES);
                GraphIndexBuilder builder = GraphIndexBuilder.builder(rows, EUCLIDEAN, DEGREE)
                        .withBeamWidth(BEAM)
                        .withNeighborOverflow(OVERFLOW)
                        .withAlpha(ALPHA)
                        .withSimdExecutor(pool)
                        .withParallelExecutor(pool)
                        .build()) {
            Timed<ImmutableGraphIndex> graph = Timed.once(() -> builder.build(rows));
            OnDiskGraphIndex.write(graph.result(), rows, folder.resolve("graph"));
            for (int columns : COLUMNS_PER_CODE) {
                ProductQuantization quantizer =
                        ProductQuantization.compute(rows, rows.dimension() / columns, CENTROIDS, true, -1, pool, pool);
                try (SimpleWriter writer = new SimpleWriter(folder.resolve("codes-" + columns))) {
                    quantizer.encodeAll(rows, pool).write(writer, OnDiskGraphIndex.CURRENT_VERSION);
                }
            }
            return graph.seconds();
        }
    }

    @Override
    public List<Variant> open(DataSet set, Path folder) throws IOException {
        RandomAccessVectorValues rows = values(set.base());
        RandomAccessVectorValues queries = values(set.checkedQueries());
        GraphSearcher searcher =
                new GraphSearcher(OnDiskGraphIndex.load(ReaderSupplierFactory.open(folder.resolve("graph"))));
        List<Variant> variants = new ArrayList<>();
        variants.add(new Variant(
                "JVector",
                contender(searcher, queries, query -> DefaultSearchScoreProvider.exact(query, EUCLIDEAN, rows))));
        for (int columns : COLUMNS_PER_CODE) {
            try (RandomAccessReader reader = ReaderSupplierFactory.open(folder.resolve("codes-" + columns))
                    .get()) {
                PQVectors codes = PQVectors.load(reader);
                Function<VectorFloat<?>, SearchScoreProvider> scores = query -> new DefaultSearchScoreProvider(
                        codes.precomputedScoreFunctionFor(query, EUCLIDEAN), rows.rerankerFor(query, EUCLIDEAN));
                variants.add(new Variant("JVector quantized", contender(searcher, queries, scores)));
            }
        }
        return variants;
    }

    private static Contender contender(
            GraphSearcher searcher,
            RandomAccessVectorValues queries,
            Function<VectorFloat<?>, SearchScoreProvider> scores) {
        return (count, k, effort) -> {
            int[] ids = new int[count * k];
            for (int query = 0; query < count; query++) {
                SearchResult found =
                        searcher.search(scores.apply(queries.getVector(query)), k, Math.max(k, effort), 0, 0, Bits.ALL);
                for (int rank = 0; rank < k; rank++) {
                    ids[query * k + rank] = found.getNodes()[rank].node;
                }
            }
            return ids;
        };
    }

    private static RandomAccessVectorValues values(Vectors rows) {
        List<VectorFloat<?>> vectors = Stream.of(Library.floats(rows))
                .<VectorFloat<?>>map(VectorizationProvider.getInstance().getVectorTypeSupport()::createFloatVector)
                .toList();
        return new ListRandomAccessVectorValues(vectors, rows.dimensions());
    }
}
