package dev.kith.benchmarks.storage;

import dev.kith.Hit;
import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Embeddings with three attributes, each spread evenly over its values and independently of the vectors. */
record StoreWorkload(Vectors rows, float[][] queries) {
    static final int K = 10;
    static final int ROWS_PER_COMMIT = 100;
    static final double RECALL = 0.95;
    static final List<Attribute> ATTRIBUTES =
            List.of(new Attribute("half", 2), new Attribute("topic", 20), new Attribute("tenant", 1000));

    private static final int QUERIES = 500;

    /** A filter asks for one value, which differs from query to query. */
    record Attribute(String name, int values) {
        String of(int row) {
            return "v" + new SplittableRandom((long) values << Integer.SIZE | row).nextInt(values);
        }

        String wantedBy(int query) {
            return "v" + query % values;
        }
    }

    /** The first rows of minilm-384. */
    static StoreWorkload load(int maxRows) {
        DataSet set = DataSet.load("minilm-384");
        int size = Math.min(maxRows, set.base().size());
        return new StoreWorkload(
                set.base().slice(0, size),
                IntStream.range(0, QUERIES)
                        .mapToObj(i -> floats(set.queries(), i))
                        .toArray(float[][]::new));
    }

    static float[] floats(Vectors table, int row) {
        double[] point = table.row(row);
        float[] floats = new float[point.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) point[i];
        }
        return floats;
    }

    static Store open(Path path) throws IOException {
        return Store.builder().targetRecall(RECALL).open(path);
    }

    static Map<String, String> attributes(int row) {
        Map<String, String> attributes = new HashMap<>();
        ATTRIBUTES.forEach(attribute -> attributes.put(attribute.name, attribute.of(row)));
        return attributes;
    }

    /** Puts rows under their numbers, in durable commits. */
    static void ingest(Store store, int from, int to, IntFunction<float[]> vectors) {
        for (int first = from; first < to; first += ROWS_PER_COMMIT) {
            IntStream commit = IntStream.range(first, Math.min(to, first + ROWS_PER_COMMIT));
            store.change(batch -> commit.forEach(row -> batch.put("row " + row, vectors.apply(row), attributes(row))));
        }
    }

    float[] row(int row) {
        return floats(rows, row);
    }

    /** The true neighbours under a filter, from an exact index that knows nothing of attributes. */
    List<Neighbors> truth(Attribute attribute) {
        String[] values =
                IntStream.range(0, rows.size()).mapToObj(attribute::of).toArray(String[]::new);
        List<Query> each = IntStream.range(0, queries.length)
                .mapToObj(attribute::wantedBy)
                .map(wanted -> Query.nearest(K).where(id -> values[(int) id].equals(wanted)))
                .toList();
        try (Index exact = Index.of(rows)) {
            return exact.searchAll(Vectors.of(queries), each);
        }
    }

    static long[] ids(List<Hit> hits) {
        return hits.stream().mapToLong(Hit::id).toArray();
    }

    static double recall(List<Neighbors> truth, IntFunction<long[]> found) {
        return IntStream.range(0, truth.size())
                .mapToDouble(query -> Arrays.stream(found.apply(query))
                                .filter(id -> truth.get(query).stream().anyMatch(near -> near.id() == id))
                                .count()
                        / (double) truth.get(query).size())
                .average()
                .orElseThrow();
    }
}
