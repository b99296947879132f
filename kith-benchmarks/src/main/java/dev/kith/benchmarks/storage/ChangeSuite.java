package dev.kith.benchmarks.storage;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Vectors;
import dev.kith.benchmarks.approximate.GraphPeer;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** What changes cost, and what they do to recall and speed. The cells are replace, insert and drift. */
public final class ChangeSuite implements Suite {
    private static final double TARGET = 0.95;
    private static final int BATCH = 1000;

    /** An index rebuilds itself once one row in this many has been replaced. */
    private static final int ROWS_PER_PENDING_ROW = 16;

    @Override
    public void run(Bench bench) throws IOException {
        for (DataSet set : bench.sets(List.of("glove-100"))) {
            if (bench.includes("replace")) {
                replace(set);
            }
            if (bench.includes("insert")) {
                insert(bench, set);
            }
        }
        if (bench.includes("drift")) {
            drift();
        }
    }

    /**
     * Most of the half start out mirrored, and are replaced at once by the real rows. The rest are put again in small
     * batches, up to the worst moment: just before the next rebuild. So the index ends as the data set.
     */
    private static void replace(DataSet set) {
        Vectors base = set.base();
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, base.size()).boxed().toList());
        Collections.shuffle(order, new Random(0));
        int gradual = base.size() / ROWS_PER_PENDING_ROW / BATCH * BATCH;
        boolean[] isMirrored = new boolean[base.size()];
        order.subList(gradual, base.size() / 2).forEach(row -> isMirrored[row] = true);
        Vectors start = Vectors.generate(base.size(), base.dimensions(), base.precision(), (row, point) -> {
            base.row(row, point);
            for (int column = 0; isMirrored[row] && column < point.length; column++) {
                point[column] = -point[column];
            }
        });
        Index.Builder builder = Index.builder().targetRecall(TARGET);
        Index changed = builder.build(start);
        int[] replaced =
                order.stream().limit(base.size() / 2).mapToInt(row -> row).toArray();
        put(changed, base, Arrays.copyOfRange(replaced, gradual, replaced.length));
        Timed<Index> replacing = Timed.once(() -> {
            for (int from = 0; from < gradual; from += BATCH) {
                put(changed, base, Arrays.copyOfRange(replaced, from, from + BATCH));
            }
            return changed;
        });
        Timed<Index> building = Timed.once(() -> builder.build(base));

        Table table = new Table(
                "Half of " + set.name()
                        + " replaced, just before a rebuild; target 0.95, queries a second on one thread",
                "index",
                "build or last batches, s",
                "recall",
                "batch",
                "of fresh",
                "single",
                "of fresh");
        Speed fresh = Speed.of(building.result(), set);
        report(table, "fresh", building, fresh, fresh, set);
        report(table, "replaced", replacing, Speed.of(changed, set), fresh, set);

        table.print();
    }

    private static void put(Index index, Vectors base, int[] rows) {
        index.put(base.select(rows), IntStream.of(rows).asLongStream().toArray());
    }

    private static void report(Table table, String name, Timed<Index> index, Speed speed, Speed fresh, DataSet set) {
        double recall = set.recall(index.result().searchAll(set.checkedQueries(), Truth.K), Truth.K);
        table.row(
                name,
                index.seconds(),
                recall,
                speed.batch(),
                speed.batch() / fresh.batch(),
                speed.single(),
                speed.single() / fresh.single());
    }

    /** Times a whole cycle, from one rebuild of all rows to the end of the next, since most inserts only buffer. */
    private static void insert(Bench bench, DataSet set) throws IOException {
        double peer = GraphPeer.hnswlibInsertRate(bench, set.name());
        Vectors base = set.base();
        int first = (base.size() - BATCH) * 5 / 6;
        Index index = Index.builder().method(Method.hnsw()).build(base.slice(0, first));
        index.setThreads(1);
        double[][] points = DataSet.points(base.slice(first, base.size()));
        Timed<Double> inserting = Timed.once(() -> {
            double longest = 0;
            for (double[] point : points) {
                longest = Math.max(longest, Timed.once(() -> index.add(point)).seconds());
            }
            return longest;
        });
        double rate = inserting.perSecond(points.length);
        Table table = new Table(
                "Single inserts into hnsw, rows a second on one thread, merges included",
                "data set",
                "hnswlib",
                "Kith",
                "ratio",
                "Kith's longest insert, s");
        table.row(set.name(), peer, rate, ratio(rate, peer), inserting.result());
        table.print();
    }

    private static void drift() {
        Index index = Index.builder().targetRecall(TARGET).build(new Clusters(3, 64, 1).next(BATCH));
        Clusters later = new Clusters(30, 64, 2);
        Timed<Index> growing = Timed.once(() -> {
            for (int added = 0; added < 300_000; added += BATCH) {
                index.add(later.next(BATCH));
            }
            return index;
        });
        Table table = new Table(
                "1,000 rows of 3 clusters, grown by 300,000 of 30 others, 1,000 at a time; 64 columns, target 0.95",
                "seconds",
                "method at the end",
                "recall that it reports",
                "recall on 2,000 new queries");
        table.row(
                growing.seconds(),
                index.method(),
                index.recall().orElseThrow().value(),
                Truth.of(index.vectors(), later.next(2000)).recall(index));
        table.print();
    }
}
