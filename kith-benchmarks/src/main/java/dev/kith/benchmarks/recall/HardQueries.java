package dev.kith.benchmarks.recall;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The recall of a target of 0.95 where the queries are unlike those that it was calibrated on. Cells are such as "hard
 * auto".
 */
final class HardQueries {
    private static final double TARGET = 0.95;
    private static final int K = 10;
    private static final int QUERIES = 1000;
    private static final int MAX_ROWS = 120_000;
    private static final int COPIES = 12;

    /** The noise on near copies, as a share of the distance to a nearest neighbour. */
    private static final double NOISE = 0.01;

    private HardQueries() {}

    static void run(Bench bench) {
        Table table = new Table(
                "Recall at a target of 0.95 on up to 120,000 rows, k = 10 unless it says otherwise",
                "data set",
                "method",
                "a third as long",
                "a tenth as long",
                "without the nearest 200",
                "without the nearest 1,000",
                "in a removed region",
                "rows twice, k = 1",
                "12 near copies");
        for (DataSet set : bench.sets(DataSet.HIGH)) {
            for (Method method : List.of(Method.auto(), Method.ivf(), Method.pq())) {
                if (bench.includes("hard " + method)) {
                    List<Object> cells = new ArrayList<>(List.of(set.name(), method));
                    measure(set, Index.builder().method(method).targetRecall(TARGET))
                            .forEach(recall -> cells.add(RecallSuite.text(recall, TARGET)));
                    bench.note(cells.toString());
                    table.row(cells.toArray());
                }
            }
        }
        table.print();
    }

    private static List<Double> measure(DataSet set, Index.Builder builder) {
        Vectors rows = set.base().slice(0, Math.min(MAX_ROWS, set.base().size()));
        Vectors queries = set.queries().slice(0, QUERIES);
        List<Double> recalls = new ArrayList<>();
        try (Index index = builder.build(rows);
                Index exact = exact(rows)) {
            for (double factor : new double[] {1 / 3.0, 0.1}) {
                Vectors shorter = map(queries, QUERIES, value -> factor * value);
                recalls.add(Challenge.recall(index.searchAll(shorter, K), exact.searchAll(shorter, K)));
            }
            List<Neighbors> deep = exact.searchAll(queries, 1000 + K);
            recalls.add(withoutNearest(200, index, queries, deep));
            recalls.add(withoutNearest(1000, index, queries, deep));

            // Too few rows go for the index to be rebuilt. The removed rows serve as the queries.
            long[] region = exact.search(queries.row(0), rows.size() / 16).ids();
            Vectors inside = rows.select(Arrays.stream(region)
                    .limit(QUERIES)
                    .mapToInt(Math::toIntExact)
                    .toArray());
            index.remove(region);
            exact.remove(region);
            recalls.add(Challenge.recall(index.searchAll(inside, K), exact.searchAll(inside, K)));
        }
        SplittableRandom random = new SplittableRandom(1);
        double noise = NOISE * set.truth().get(0, 0) / Math.sqrt(rows.dimensions());
        recalls.add(onOtherRows(builder, map(rows.slice(0, rows.size() / 2), rows.size(), value -> value), queries, 1));
        recalls.add(onOtherRows(
                builder,
                map(rows.slice(0, rows.size() / COPIES), rows.size(), value -> value + noise * random.nextGaussian()),
                queries,
                K));
        return recalls;
    }

    private static double withoutNearest(int excluded, Index index, Vectors queries, List<Neighbors> deep) {
        IntFunction<Neighbors> search = query -> {
            long[] nearest = Arrays.stream(deep.get(query).ids())
                    .limit(excluded)
                    .sorted()
                    .toArray();
            return index.search(queries.row(query), Query.nearest(K).where(id -> Arrays.binarySearch(nearest, id) < 0));
        };
        List<Neighbors> truth = deep.stream()
                .map(near -> Neighbors.of(
                        Arrays.copyOfRange(near.ids(), excluded, excluded + K),
                        Arrays.copyOfRange(near.distances(), excluded, excluded + K)))
                .toList();
        return Challenge.recall(
                IntStream.range(0, QUERIES).parallel().mapToObj(search).toList(), truth);
    }

    private static double onOtherRows(Index.Builder builder, Vectors rows, Vectors queries, int k) {
        try (Index index = builder.build(rows);
                Index exact = exact(rows)) {
            return Challenge.recall(index.searchAll(queries, k), exact.searchAll(queries, k));
        }
    }

    private static Index exact(Vectors rows) {
        return Index.builder().expectedQueries(QUERIES).build(rows);
    }

    /** Repeats the rows until there are {@code size}, and changes each value. */
    private static Vectors map(Vectors rows, int size, DoubleUnaryOperator change) {
        return Vectors.generate(size, rows.dimensions(), Precision.FLOAT, (row, point) -> {
            rows.row(row % rows.size(), point);
            Arrays.setAll(point, column -> change.applyAsDouble(point[column]));
        });
    }
}
