package dev.kith.benchmarks.storage;

import static dev.kith.benchmarks.storage.StoreWorkload.K;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Times a growing store's search at many moments from one full merge to past the next, in turn with a fresh index. */
final class BetweenMerges {
    private static final double MERGED_SHARE = 0.9;
    private static final int MOMENTS = 24;

    /** The single puts that end each step, and so wait in the buffer. */
    private static final int SINGLE_PUTS = 60;

    /** So few that the searches do not call for a merge themselves. */
    private static final int PASSES = 8;

    private static final int WARM_UP_PASSES = 100;

    private static final int QUIET_POLLS = 4;

    private record Moment(int rows, double rate, double freshRate, double recall) {
        double share() {
            return rate / freshRate;
        }
    }

    private BetweenMerges() {}

    static void run(Bench bench, StoreWorkload work) throws IOException, InterruptedException {
        int size = work.rows().size();
        List<Moment> moments = new ArrayList<>();
        try (Index fresh = Index.builder().targetRecall(StoreWorkload.RECALL).build(work.rows());
                Store store = StoreWorkload.open(bench.scratch().resolve("unmerged.kith"))) {
            StoreWorkload.ingest(store, 0, (int) (MERGED_SHARE * size), work::row);
            store.compact();
            for (int step = (size - store.size()) / MOMENTS; store.size() + step <= size; ) {
                int end = store.size() + step;
                StoreWorkload.ingest(store, store.size(), end - Math.min(step, SINGLE_PUTS), work::row);
                for (int row = store.size(); row < end; row++) {
                    StoreWorkload.ingest(store, row, row + 1, work::row);
                }
                awaitMerges(store, work);
                if (moments.isEmpty()) {
                    for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
                        var _ = rate(work, query -> store.search(query, K))
                                + rate(work, query -> fresh.search(query, K));
                    }
                }
                moments.add(moment(store, fresh, work));
                bench.note(moments.getLast().toString());
            }
        }
        moments.sort(Comparator.comparingDouble(Moment::share));
        Table table = new Table(
                "Search with no filter, queries a second on one thread",
                "moment",
                "rows",
                "the store",
                "its recall",
                "a fresh index",
                "ratio");
        row(table, "the worst", moments.getFirst());
        row(table, "the median", moments.get(moments.size() / 2));
        row(table, "the best", moments.getLast());
        table.print();
    }

    private static Moment moment(Store store, Index fresh, StoreWorkload work) {
        double rate = 0;
        double freshRate = 0;
        for (int pass = 0; pass < PASSES; pass++) {
            rate = Math.max(rate, rate(work, query -> store.search(query, K)));
            freshRate = Math.max(freshRate, rate(work, query -> fresh.search(query, K)));
        }
        List<Neighbors> truth;
        try (Index exact = Index.builder().expectedQueries(1).build(work.rows().slice(0, store.size()))) {
            truth = exact.searchAll(Vectors.of(work.queries()), K);
        }
        double recall = StoreWorkload.recall(truth, query -> StoreWorkload.ids(store.search(work.queries()[query], K)));
        return new Moment(store.size(), rate, freshRate, recall);
    }

    private static void row(Table table, String label, Moment moment) {
        table.row(
                label,
                moment.rows,
                moment.rate,
                moment.recall,
                moment.freshRate,
                Table.ratio(moment.rate, moment.freshRate));
    }

    private static double rate(StoreWorkload work, Function<float[], Object> search) {
        return Timed.once(() -> Arrays.stream(work.queries()).map(search).toList())
                .perSecond(work.queries().length);
    }

    /** An idle merging thread waits with a time limit. So does one that takes the writes for a load, until a search. */
    private static void awaitMerges(Store store, StoreWorkload work) throws InterruptedException {
        for (int quiet = 0; quiet < QUIET_POLLS; quiet = isMerging() ? 0 : quiet + 1) {
            var _ = store.search(work.queries()[0], K);
            Thread.sleep(Duration.ofMillis(20));
        }
    }

    private static boolean isMerging() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread ->
                        thread.getName().startsWith("kith-merge") && thread.getState() != Thread.State.TIMED_WAITING);
    }
}
