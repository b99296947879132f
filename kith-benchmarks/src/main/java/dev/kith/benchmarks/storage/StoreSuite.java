package dev.kith.benchmarks.storage;

import static dev.kith.benchmarks.storage.StoreWorkload.K;

import dev.kith.Filter;
import dev.kith.Hit;
import dev.kith.Index;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.benchmarks.storage.StoreWorkload.Attribute;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A store beside Lucene and beside the disk. The cells are lucene, unmerged, writes, growth and kills. */
public final class StoreSuite implements Suite {
    /** A merge of everything is due once a sixth of the rows lie outside the first segment. */
    private static final double MERGED_SHARE = 0.84;

    private final int maxRows;

    /** Runs on at most so many rows of each data set. */
    public StoreSuite(int maxRows) {
        this.maxRows = maxRows;
    }

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        StoreWorkload work = StoreWorkload.load(maxRows);
        if (bench.includes("lucene")) {
            besideLucene(bench, work);
        }
        if (bench.includes("unmerged")) {
            beforeAMerge(bench, work);
        }
        if (bench.includes("writes")) {
            DurableWrites.run(bench, work);
        }
        if (bench.includes("growth")) {
            StoreGrowth.run(bench, maxRows);
        }
        if (bench.includes("kills")) {
            StoreKills.run(bench);
        }
    }

    private static void besideLucene(Bench bench, StoreWorkload work) throws IOException {
        int size = work.rows().size();
        Figures lucene = bench.peer(
                "lucene-store-" + size,
                () -> LuceneStore.measure(work, bench.scratch().resolve("lucene")));
        Table ingest = new Table(
                size + " rows of minilm-384 in durable commits of 100, seconds", "until", "Kith", "Lucene", "ratio");
        Table search = new Table(
                "Filtered search at recall 0.95, queries a second on one thread",
                "rows that pass",
                "Kith",
                "its recall",
                "Lucene",
                "its recall",
                "ratio");
        long start = System.nanoTime();
        try (Store store = StoreWorkload.open(bench.scratch().resolve("filtered.kith"))) {
            StoreWorkload.ingest(store, 0, size, work::row);
            double committed = (System.nanoTime() - start) * 1e-9;
            store.compact();
            store.save(bench.scratch().resolve("merged.kith"));
            double merged = (System.nanoTime() - start) * 1e-9;
            ingest.row(
                    "all is committed",
                    committed,
                    lucene.get("committed"),
                    Table.ratio(lucene.get("committed"), committed));
            ingest.row(
                    "all is one saved segment",
                    merged,
                    lucene.get("merged"),
                    Table.ratio(lucene.get("merged"), merged));
            for (Attribute attribute : StoreWorkload.ATTRIBUTES) {
                Timed<List<List<Hit>>> timed = Timed.best(0.7, () -> searchAll(store, work, attribute));
                double rate = timed.perSecond(work.queries().length);
                search.row(
                        100.0 / attribute.values() + "%",
                        rate,
                        StoreWorkload.recall(
                                work.truth(attribute),
                                query -> timed.result().get(query).stream()
                                        .mapToLong(Hit::id)
                                        .toArray()),
                        lucene.get(attribute.name()),
                        lucene.get(attribute.name() + "-recall"),
                        Table.ratio(rate, lucene.get(attribute.name())));
            }
        }
        ingest.print();
        search.print();
    }

    private static List<List<Hit>> searchAll(Store store, StoreWorkload work, Attribute attribute) {
        return IntStream.range(0, work.queries().length)
                .mapToObj(query -> store.search(
                        work.queries()[query],
                        Query.nearest(K).where(Filter.eq(attribute.name(), attribute.wantedBy(query)))))
                .toList();
    }

    /** The slow state is timed through a reader, since searching the store itself would soon have it merged. */
    private static void beforeAMerge(Bench bench, StoreWorkload work) throws IOException, InterruptedException {
        Table table =
                new Table("Search with no filter, queries a second on one thread", "state", "speed", "of an index");
        int size = work.rows().size();
        double fresh;
        try (Index index = Index.builder().targetRecall(StoreWorkload.RECALL).build(work.rows())) {
            fresh = rate(work, query -> index.search(query, K));
            table.row("a fresh index", fresh, Table.ratio(fresh, fresh));
        }
        Path copy = bench.scratch().resolve("copy.kith");
        try (Store store = StoreWorkload.open(bench.scratch().resolve("unmerged.kith"))) {
            StoreWorkload.ingest(store, 0, (int) (MERGED_SHARE * size), work::row);
            store.compact();
            for (int next = store.size(), step = (size - next) / 3; next < size; next += step) {
                StoreWorkload.ingest(store, next, Math.min(size, next + step), work::row);
                awaitMerges();
            }
            store.save(copy);
            try (Store reader = Store.openReadOnly(copy)) {
                double worst = rate(work, query -> reader.search(query, K));
                table.row("a store just before it merges everything", worst, Table.ratio(worst, fresh));
            }
            for (int i = 0; i < 2 * size; i++) {
                store.search(work.queries()[i % work.queries().length], K);
            }
            awaitMerges();
            double settled = rate(work, query -> store.search(query, K));
            table.row("the same after two searches for each row", settled, Table.ratio(settled, fresh));
        }
        table.print();
    }

    private static double rate(StoreWorkload work, Function<float[], Object> search) {
        return Timed.best(0.7, () -> Arrays.stream(work.queries()).map(search).toList())
                .perSecond(work.queries().length);
    }

    /** A merging thread that has nothing to do waits with a time limit, and then ends. */
    private static void awaitMerges() throws InterruptedException {
        do {
            Thread.sleep(Duration.ofMillis(50));
        } while (Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread ->
                        thread.getName().startsWith("kith-merge") && thread.getState() != Thread.State.TIMED_WAITING));
    }
}
