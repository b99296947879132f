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
    private int probesPerQuery;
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

    /** How many of its nearest lists a query visits first. */
    protected abstract int probes(Request request);

    /** How many candidates a query keeps. */
    protected abstract int keep(Request request);

    /** Hears that the ranker has measured a query, as this member of its group. */
    protected void ranked(int query, int member, int[] probes, int from, int to) {}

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
        rank(Math.min(probes(request), lists.count()));
        // The nearest list goes first, since the limit that it sets spares the others most of their finds.
        visit(0, 1);
        visit(1, probesPerQuery);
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

    private void rank(int wanted) {
        probesPerQuery = wanted;
        if (probes.length < count * wanted) {
            probes = new int[count * wanted];
        }
        for (int first = 0; first < count; first += CentreRanker.GROUP) {
            int group = Math.min(CentreRanker.GROUP, count - first);
            ranker.measure(points, first, group);
            for (int member = 0; member < group; member++) {
                int at = (first + member) * wanted;
                ranker.nearest(member, wanted, probes, at);
                ranked(first + member, member, probes, at, at + wanted);
            }
        }
    }

    /** Scans, for every query, its probes from {@code from} up to {@code to}. */
    private void visit(int from, int to) {
        if (count == 1) {
            // In the order that a chunk takes them, so that a query's company has no say in its answer.
            Arrays.sort(probes, from, to);
            for (int probe = from; probe < to; probe++) {
                scan(probes[probe], 0, lists.firstPanels()[probes[probe] + 1]);
            }
            return;
        }
        int width = to - from;
        int[] wanted = new int[count * width];
        for (int query = 0; query < count; query++) {
            System.arraycopy(probes, query * probesPerQuery + from, wanted, query * width, width);
        }
        Grouping visits = Grouping.of(wanted, wanted.length, lists.count());
        for (int list = 0; list < lists.count(); list++) {
            for (int visit = visits.starts()[list]; visit < visits.starts()[list + 1]; visit++) {
                scan(list, visits.items()[visit] / width, lists.firstPanels()[list + 1]);
            }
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
