package dev.kith.quantize;

import dev.kith.search.Chunk;
import dev.kith.search.Collector;
import dev.kith.search.Grouping;
import dev.kith.search.Request;
import dev.kith.search.Rerank;
import dev.kith.search.Searcher;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Searches {@link CodedLists} with the loops inverted: each list is read once for all the queries of a chunk that want
 * it. A single query is a chunk of one. Subclasses say which lists a query wants.
 */
public abstract class ListSearcher implements Searcher {
    protected final CodedLists lists;
    protected final CentreRanker ranker;

    private final Embedder embedder;
    private final ListScanner scanner;
    private final Rerank rerank;
    private final double nanosPerQuery;
    private Hunt[] hunts = new Hunt[0];
    private Code[] codes = new Code[0];
    private float[] points = new float[0];
    private IntFunction<double[]> queries = _ -> new double[0];
    private int[] probes = new int[0];
    private int[] owners = new int[0];
    private int count;

    /** @param caution the share of the codes' errors that is allowed for before a row is ruled out: 1 loses none */
    protected ListSearcher(CodedLists lists, double caution) {
        int dimensions = lists.embedding().dimensions();
        this.lists = lists;
        this.ranker = new CentreRanker(lists.centres());
        this.embedder = new Embedder(lists.embedding());
        this.scanner = new ListScanner(lists, caution, query -> drain(query, 0));
        this.rerank = new Rerank(lists.embedding().space().distance(), lists.rows(), lists::row);
        this.nanosPerQuery = Costs.query(lists.embedding()) + lists.count() * Costs.code(dimensions);
    }

    /**
     * Writes the lists that a query visits first, the nearest of them in front, and returns their number.
     *
     * @param member the query's place in the group that the ranker has just measured
     */
    protected abstract int choose(int query, int member, int[] probes, int at);

    /** How many candidates a query keeps. */
    protected abstract int keep(Request request);

    /** Hears that a list has been scanned for a query. */
    protected void afterScan(int query) {}

    /** Goes on after the nearest lists, for the queries up to {@code count}. */
    protected void afterProbes(int count) {}

    /** Takes a query's last candidates. */
    protected void finish(int query) {
        drain(query, 0);
    }

    @Override
    public final void search(double[] query, Collector collector) {
        run(1, collector.request(), _ -> query, _ -> collector);
    }

    @Override
    public final void searchAll(Chunk chunk) {
        double[] query = new double[lists.rows().dimensions()];
        run(chunk.size(), chunk.request(), index -> chunk.read(index, query), chunk::open);
        for (int i = 0; i < chunk.size(); i++) {
            chunk.close(i, i);
        }
    }

    /** Searches for the queries up to {@code count}, which share a request. */
    protected final void run(
            int count, Request request, IntFunction<double[]> queries, IntFunction<Collector> collectors) {
        this.count = count;
        this.queries = queries;
        start(request, collectors);
        visit(rank());
        afterProbes(count);
        for (int query = 0; query < count; query++) {
            hunts[query].shortlist().cutExactly();
            finish(query);
        }
    }

    private void start(Request request, IntFunction<Collector> collectors) {
        if (hunts.length < count) {
            hunts = new Hunt[count];
            Arrays.setAll(hunts, _ -> new Hunt(lists.embedding()));
            codes = new Code[count];
            Arrays.setAll(codes, _ -> new Code(lists.embedding().shape()));
        }
        embedder.start(count);
        int keep = keep(request);
        for (int query = 0; query < count; query++) {
            hunts[query].start(queries.apply(query), collectors.apply(query), embedder, query, keep);
            hunts[query].collector().work().visited(0, nanosPerQuery);
        }
        points = embedder.finish();
        for (int query = 0; query < count; query++) {
            scanner.code(points, query, codes[query]);
        }
    }

    /** Lists the probes of all queries, each with its owner, and returns their number. */
    private int rank() {
        int total = 0;
        for (int query = 0; query < count; query++) {
            int member = query % CentreRanker.GROUP;
            if (member == 0) {
                ranker.measure(points, query, Math.min(CentreRanker.GROUP, count - query));
            }
            if (probes.length - total < lists.count()) {
                probes = Arrays.copyOf(probes, 2 * total + lists.count());
                owners = Arrays.copyOf(owners, probes.length);
            }
            int end = total + choose(query, member, probes, total);
            Arrays.fill(owners, total, end, query);
            total = end;
        }
        return total;
    }

    /**
     * Scans every query's nearest list first, since the limit that it sets spares the others most of their finds. The
     * others follow by their numbers, also for a single query, so that its company has no say in its answer.
     */
    private void visit(int total) {
        if (count == 1) {
            Arrays.sort(probes, 1, total);
            for (int probe = 0; probe < total; probe++) {
                scan(probes[probe], 0, lists.firstPanels()[probes[probe] + 1]);
            }
            return;
        }
        // All but a query's first probe move to a second range of groups, so that one sort makes both rounds.
        for (int probe = 1; probe < total; probe++) {
            probes[probe] += owners[probe] == owners[probe - 1] ? lists.count() : 0;
        }
        for (int probe : Grouping.of(probes, total, 2 * lists.count()).items()) {
            int list = probes[probe] % lists.count();
            scan(list, owners[probe], lists.firstPanels()[list + 1]);
        }
    }

    protected final Hunt hunt(int query) {
        return hunts[query];
    }

    /** Scans a list up to a panel. */
    protected final void scan(int list, int query, int endPanel) {
        scanner.scan(list, endPanel, points, query, codes[query], hunts[query]);
        afterScan(query);
    }

    /** Scores a query's best candidates until at most {@code leave} are left. */
    protected final void drain(int query, int leave) {
        Hunt hunt = hunts[query];
        rerank.drain(queries.apply(query), hunt.shortlist(), hunt.collector(), hunt, leave);
    }
}
