package dev.kith.benchmarks.search;

import static dev.kith.benchmarks.frame.Figures.checkAgreement;
import static dev.kith.benchmarks.frame.Table.ratio;
import static java.util.Comparator.comparingDouble;

import dev.kith.Index;
import dev.kith.Query;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Searches;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Exact search in 2 to 8 dimensions on one thread, against the fastest native KD-tree in each cell. */
public final class TreeSuite implements Suite {
    private static final List<String> PEERS = List.of("nanoflann", "pykdtree", "SciPy");
    private static final double SECONDS = 0.5;
    private static final double TOLERANCE = 1e-9;

    @Override
    public void run(Bench bench) throws IOException {
        Table searches = new Table(
                "Exact search in few dimensions, queries a second on one thread",
                "data set",
                "k",
                "fastest peer",
                "its rate",
                "Kith, batch",
                "ratio",
                "Kith, single",
                "ratio");
        Table builds = new Table(
                "Tree build, seconds on one thread", "data set", "fastest peer", "its time", "Kith", "method", "ratio");
        for (DataSet set : bench.sets(DataSet.LOW)) {
            Figures peers = bench.peer(
                    "trees " + set.name(),
                    Command.python("trees.py", set.name(), 1, 10).oneThread());
            Timed<Index> build =
                    Timed.best(SECONDS, () -> Index.builder().threads(1).build(set.base()));
            String builder = Collections.min(PEERS, comparingDouble(peer -> peers.get(peer + " build")));
            double seconds = peers.get(builder + " build");
            Index index = build.result();
            builds.row(set.name(), builder, seconds, build.seconds(), index.method(), ratio(seconds, build.seconds()));
            search(set, index, 1, peers, searches);
            search(set, index, 10, peers, searches);
        }
        searches.print();
        builds.print();
    }

    private static void search(DataSet set, Index index, int k, Figures peers, Table table) {
        Query query = Query.nearest(k);
        double[][] points = DataSet.points(set.queries());
        // The peers too fill flat arrays.
        long[] ids = new long[points.length * k];
        double[] distances = new double[ids.length];
        // A large batch may be timed only once, so this call takes the page faults of the arrays and the heap.
        index.searchAll(set.queries(), query, ids, distances);
        Timed<Double> batch = Timed.best(SECONDS, () -> {
            index.searchAll(set.queries(), query, ids, distances);
            return IntStream.range(0, points.length)
                    .mapToDouble(i -> distances[i * k + k - 1])
                    .sum();
        });
        Timed<Double> single = Timed.best(SECONDS, () -> Searches.oneByOne(index, points, query));

        checkAgreement(
                "the recall on " + set.name(), set.recall(index.searchAll(set.checkedQueries(), query), k), 1, 0);
        for (String peer : PEERS) {
            double sum = peers.get(peer + " " + k + " sum");
            checkAgreement("the sum of distances on " + set.name(), batch.result(), sum, TOLERANCE);
            checkAgreement("the sum of distances on " + set.name(), single.result(), sum, TOLERANCE);
        }

        String fastest = Collections.max(PEERS, comparingDouble(peer -> peers.get(peer + " " + k + " rate")));
        double rate = peers.get(fastest + " " + k + " rate");
        double batchRate = batch.perSecond(points.length);
        double singleRate = single.perSecond(points.length);
        table.row(set.name(), k, fastest, rate, batchRate, ratio(batchRate, rate), singleRate, ratio(singleRate, rate));
    }
}
