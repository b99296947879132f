package dev.kith.benchmarks.storage;

import static dev.kith.benchmarks.storage.StoreWorkload.K;

import dev.kith.Filter;
import dev.kith.Hit;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.benchmarks.storage.StoreWorkload.Attribute;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** A store beside Lucene and beside the disk. The cells are lucene, unmerged, writes, growth and kills. */
public final class StoreSuite implements Suite {

    /** Both sides first ingest and merge so many rows, for the JIT. */
    private static final int WARM_UP_ROWS = 20_000;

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
            BetweenMerges.run(bench, work);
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
        StoreWorkload warmUp = new StoreWorkload(work.rows().slice(0, Math.min(size, WARM_UP_ROWS)), work.queries());
        Figures lucene = bench.peer("lucene-store " + size, () -> {
            var _ = LuceneStore.measure(warmUp, bench.scratch().resolve("warm-lucene"));
            return LuceneStore.measure(work, bench.scratch().resolve("lucene"));
        });
        try (Store store = StoreWorkload.open(bench.scratch().resolve("warm-up.kith"))) {
            StoreWorkload.ingest(store, 0, warmUp.rows().size(), work::row);
            store.compact();
        }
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
                List<Neighbors> truth = work.truth(attribute);
                for (boolean recurs : new boolean[] {true, false}) {
                    Timed<List<List<Hit>>> timed = Timed.best(0.7, () -> searchAll(store, work, attribute, recurs));
                    double rate = timed.perSecond(work.queries().length);
                    search.row(
                            100.0 / attribute.values() + (recurs ? "%" : "%, never the same filter"),
                            rate,
                            StoreWorkload.recall(
                                    truth,
                                    query -> StoreWorkload.ids(timed.result().get(query))),
                            lucene.get(attribute.name()),
                            lucene.get(attribute.name() + "-recall"),
                            Table.ratio(rate, lucene.get(attribute.name())));
                }
            }
        }
        ingest.print();
        search.print();
    }

    /** A further value that no row has makes a filter new to every cache. */
    private static List<List<Hit>> searchAll(Store store, StoreWorkload work, Attribute attribute, boolean recurs) {
        return IntStream.range(0, work.queries().length)
                .mapToObj(query -> {
                    String wanted = attribute.wantedBy(query);
                    Filter filter = recurs
                            ? Filter.eq(attribute.name(), wanted)
                            : Filter.in(attribute.name(), wanted, "absent " + System.nanoTime());
                    return store.search(work.queries()[query], Query.nearest(K).where(filter));
                })
                .toList();
    }
}
