package dev.kith.benchmarks.storage;

import static dev.kith.benchmarks.storage.StoreWorkload.K;

import dev.kith.Neighbors;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.benchmarks.storage.StoreWorkload.Attribute;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.FSDirectory;

/**
 * Lucene as a store: its default graph, merged on all cores, with an update by key and a durable commit. A filtered
 * search uses the narrowest beam that reaches the recall on the very queries that are timed, and loads no field.
 */
final class LuceneStore {
    private static final int[] BEAMS = {10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 250};

    private LuceneStore() {}

    static Figures measure(StoreWorkload work, Path folder) {
        try (FSDirectory directory = FSDirectory.open(folder)) {
            long start = System.nanoTime();
            try (IndexWriter writer = new IndexWriter(directory, config())) {
                ingest(work, writer);
            }
            Figures figures = new Figures().put("committed", (System.nanoTime() - start) * 1e-9);
            try (IndexWriter writer = new IndexWriter(directory, config())) {
                writer.forceMerge(1);
            }
            figures.put("merged", (System.nanoTime() - start) * 1e-9);
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                for (Attribute attribute : StoreWorkload.ATTRIBUTES) {
                    search(work, attribute, reader, figures);
                }
            }
            return figures;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static IndexWriterConfig config() {
        KnnVectorsFormat format = new Lucene99HnswVectorsFormat(
                Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN,
                Lucene99HnswVectorsFormat.DEFAULT_BEAM_WIDTH,
                Runtime.getRuntime().availableProcessors(),
                null);
        return new IndexWriterConfig().setCodec(new Lucene104Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return format;
            }
        });
    }

    private static void ingest(StoreWorkload work, IndexWriter writer) throws IOException {
        for (int row = 0; row < work.rows().size(); row++) {
            List<Field> fields = new ArrayList<>();
            fields.add(new StringField("key", Integer.toString(row), Field.Store.YES));
            fields.add(new KnnFloatVectorField("vector", work.row(row)));
            StoreWorkload.attributes(row)
                    .forEach((name, value) -> fields.add(new StringField(name, value, Field.Store.YES)));
            writer.updateDocument(new Term("key", Integer.toString(row)), fields);
            if ((row + 1) % StoreWorkload.ROWS_PER_COMMIT == 0) {
                writer.commit();
            }
        }
    }

    private static void search(StoreWorkload work, Attribute attribute, DirectoryReader reader, Figures figures)
            throws IOException {
        long[] rowOfDocument = new long[reader.maxDoc()];
        StoredFields stored = reader.storedFields();
        for (int document = 0; document < rowOfDocument.length; document++) {
            rowOfDocument[document] = Long.parseLong(stored.document(document).get("key"));
        }
        IndexSearcher searcher = new IndexSearcher(reader);
        List<Neighbors> truth = work.truth(attribute);
        for (int beam : BEAMS) {
            List<ScoreDoc[]> found = searchAll(work, attribute, searcher, beam);
            double recall = StoreWorkload.recall(
                    truth,
                    query -> Arrays.stream(found.get(query))
                            .mapToLong(hit -> rowOfDocument[hit.doc])
                            .toArray());
            if (recall >= StoreWorkload.RECALL || beam == BEAMS[BEAMS.length - 1]) {
                Timed<?> timed = Timed.best(0.7, () -> searchAll(work, attribute, searcher, beam));
                figures.put(attribute.name(), timed.perSecond(found.size())).put(attribute.name() + "-recall", recall);
                return;
            }
        }
    }

    private static List<ScoreDoc[]> searchAll(
            StoreWorkload work, Attribute attribute, IndexSearcher searcher, int beam) {
        return IntStream.range(0, work.queries().length)
                .mapToObj(query -> {
                    TermQuery filter = new TermQuery(new Term(attribute.name(), attribute.wantedBy(query)));
                    try {
                        return searcher.search(
                                        new KnnFloatVectorQuery("vector", work.queries()[query], beam, filter), K)
                                .scoreDocs;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList();
    }
}
