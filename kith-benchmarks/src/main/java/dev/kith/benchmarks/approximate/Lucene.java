package dev.kith.benchmarks.approximate;

import static org.apache.lucene.index.VectorSimilarityFunction.EUCLIDEAN;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene104.Lucene104HnswScalarQuantizedVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues.ScalarEncoding;

/** Lucene's HNSW with hnswlib's settings, in one mapped segment that is searched directly, with no query layer. */
final class Lucene implements Library {
    private static final String FIELD = "row";
    private static final int LINKS = 16;
    private static final int BEAM = 200;

    /** Lucene gives no graph to a segment this small, which leaves the whole build to a merge on all cores. */
    private static final int SMALL_SEGMENT = 500;

    /** The quantized forms, with how many of the candidates each re-ranks on the floats. */
    private static final Map<ScalarEncoding, Integer> RERANKED = Map.of(
            ScalarEncoding.SEVEN_BIT, 14,
            ScalarEncoding.PACKED_NIBBLE, 30,
            ScalarEncoding.SINGLE_BIT_QUERY_NIBBLE, Integer.MAX_VALUE);

    @Override
    public double build(DataSet set, Path folder) throws IOException {
        Vectors rows = set.base();
        IndexWriterConfig unmerged = new IndexWriterConfig()
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setMaxBufferedDocs(SMALL_SEGMENT)
                .setMergePolicy(NoMergePolicy.INSTANCE);
        try (IndexWriter writer = new IndexWriter(FSDirectory.open(folder.resolve("rows")), unmerged)) {
            for (float[] row : Library.floats(rows)) {
                writer.addDocument(List.of(new KnnFloatVectorField(FIELD, row, EUCLIDEAN)));
            }
        }
        try (ExecutorService pool = Executors.newFixedThreadPool(CORES)) {
            long start = System.nanoTime();
            merge(folder, "rows", "float", new Lucene99HnswVectorsFormat(LINKS, BEAM, CORES, pool));
            double seconds = (System.nanoTime() - start) * 1e-9;
            for (ScalarEncoding encoding : RERANKED.keySet()) {
                // A merge keeps the graph that it is given, so these get the better one that the floats made.
                merge(
                        folder,
                        "float",
                        encoding.name(),
                        new Lucene104HnswScalarQuantizedVectorsFormat(encoding, LINKS, BEAM));
            }
            return seconds;
        }
    }

    @Override
    public List<Variant> open(DataSet set, Path folder) throws IOException {
        float[][] queries = Library.floats(set.checkedQueries());
        List<Variant> variants = new ArrayList<>();
        variants.add(new Variant("Lucene", contender(segments(folder, "float")[0], queries, 0)));
        for (Map.Entry<ScalarEncoding, Integer> form : RERANKED.entrySet()) {
            LeafReader segment = segments(folder, form.getKey().name())[0];
            variants.add(new Variant("Lucene quantized", contender(segment, queries, form.getValue())));
        }
        return variants;
    }

    private static Contender contender(LeafReader segment, float[][] queries, int reranked) {
        AcceptDocs all = AcceptDocs.fromLiveDocs(null, segment.maxDoc());
        return (count, k, effort) -> {
            int[] ids = new int[count * k];
            try {
                FloatVectorValues rows = segment.getFloatVectorValues(FIELD);
                for (int query = 0; query < count; query++) {
                    TopKnnCollector collector = new TopKnnCollector(Math.max(k, effort), Integer.MAX_VALUE);
                    segment.searchNearestVectors(FIELD, queries[query], collector, all);
                    ScoreDoc[] found = collector.topDocs().scoreDocs;
                    rerank(found, Math.min(reranked, found.length), queries[query], rows);
                    for (int rank = 0; rank < k; rank++) {
                        ids[query * k + rank] = found[rank].doc;
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return ids;
        };
    }

    private static void rerank(ScoreDoc[] found, int count, float[] query, FloatVectorValues rows) throws IOException {
        for (int rank = 0; rank < count; rank++) {
            found[rank].score = EUCLIDEAN.compare(query, rows.vectorValue(found[rank].doc));
        }
        Arrays.sort(found, 0, count, (a, b) -> Float.compare(b.score, a.score));
    }

    /** Makes one segment of another index's, in their order, so that document numbers stay row numbers. */
    private static void merge(Path folder, String from, String to, KnnVectorsFormat format) throws IOException {
        IndexWriterConfig config = new IndexWriterConfig()
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setCodec(new Lucene104Codec() {
                    @Override
                    public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                        return format;
                    }
                });
        try (IndexWriter writer = new IndexWriter(FSDirectory.open(folder.resolve(to)), config)) {
            writer.addIndexes(segments(folder, from));
        }
    }

    private static CodecReader[] segments(Path folder, String index) throws IOException {
        return DirectoryReader.open(FSDirectory.open(folder.resolve(index))).leaves().stream()
                .map(leaf -> (CodecReader) leaf.reader())
                .toArray(CodecReader[]::new);
    }
}
