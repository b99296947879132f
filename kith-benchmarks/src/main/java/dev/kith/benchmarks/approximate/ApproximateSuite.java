package dev.kith.benchmarks.approximate;

import static dev.kith.benchmarks.approximate.Contender.K;
import static dev.kith.benchmarks.frame.Table.text;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.benchmarks.approximate.Results.Point;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Searches;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Speed at recall 0.90, 0.95 and 0.99, and build time. Labels are a contender and a recall, as in "hnsw 0.95". */
public final class ApproximateSuite implements Suite {
    private static final String TARGET = "targetRecall";
    static final List<String> METHODS = List.of(TARGET, "hnsw", "ivf", "pq", "lsh");

    /** The JVM peers build slowly, so they run on the larger sets only where {@code --only} names them. */
    private static final List<String> JVM_PEER_SETS = List.of("fashion-784", "minilm-384");

    private static final int WARM_UP_ROWS = 20_000;
    private static final double SECONDS = 0.5;

    /** Where the checked queries take longer than this, fewer are timed. */
    private static final double LONGEST_RUN = 1;

    private final Results results = new Results();
    private final Table targets = new Table(
            "What targetRecall chose, and its recall on the real queries",
            "data set",
            "target",
            "method",
            "recall",
            "build, s");

    @Override
    public void run(Bench bench) throws IOException {
        for (DataSet set : bench.sets(DataSet.HIGH)) {
            peer(bench, set, Results.BASELINE);
            for (String method : METHODS) {
                List<Double> recalls = recalls(bench, method);
                if (method.equals(TARGET)) {
                    recalls.forEach(recall -> calibrated(bench, set, recall));
                } else if (!recalls.isEmpty()) {
                    named(bench, set, method, recalls);
                }
            }
            for (String library : List.of("Lucene", "JVector")) {
                boolean suits = JVM_PEER_SETS.contains(set.name())
                        || bench.only().pattern().contains(library);
                if (suits && !recalls(bench, library).isEmpty()) {
                    peer(bench, set, library);
                }
            }
        }
        results.print();
        targets.print();
        if (!results.points().isEmpty()) {
            Path plot = Folders.PROJECT.resolve("kith-benchmarks", "target", "recall.png");
            RecallPlot.save(results.points(), plot);
            bench.note("drew " + plot);
        }
    }

    private static List<Double> recalls(Bench bench, String contender) {
        return Sweep.RECALLS.stream()
                .filter(recall -> bench.includes("%s %.2f".formatted(contender, recall)))
                .toList();
    }

    /** A peer answers one query at a time, so its one rate stands against both of Kith's. */
    private void peer(Bench bench, DataSet set, String library) throws IOException {
        Figures figures = GraphPeer.searches(bench, library, set.name());
        results.addBuild(set.name(), library, figures.get("build"));
        for (String variant : List.of(library, library + " quantized")) {
            for (double target : Sweep.RECALLS) {
                String cell = variant + " " + target;
                if (figures.has(cell + " rate")) {
                    double rate = figures.get(cell + " rate");
                    results.add(new Point(set.name(), variant, target, figures.get(cell + " recall"), rate, rate));
                }
            }
        }
    }

    private void calibrated(Bench bench, DataSet set, double target) {
        Timed<Index> build =
                Timed.once(() -> Index.builder().targetRecall(target).build(set.base()));
        Point point = measure(bench, set, TARGET, target, build.result(), Query.nearest(K));
        targets.row(set.name(), target, build.result().method(), point.recall(), build.seconds());
    }

    private void named(Bench bench, DataSet set, String method, List<Double> recalls) {
        Index.Builder builder = Index.builder().method(Method.parse(method));
        builder.build(set.base().slice(0, WARM_UP_ROWS));
        Timed<Index> build =
                Timed.bestOf(set.base().size() > 10 * WARM_UP_ROWS ? 1 : 2, () -> builder.build(set.base()));
        results.addBuild(set.name(), method, build.seconds());
        Index index = build.result();
        Contender contender = (count, effort) ->
                index.searchAll(set.queries().slice(0, count), Query.nearest(K).effort(effort)).stream()
                        .flatMap(Neighbors::stream)
                        .mapToInt(near -> Math.toIntExact(near.id()))
                        .toArray();
        Sweep sweep = new Sweep(set, contender, 1);
        for (double target : recalls) {
            sweep.effortFor(target).ifPresent(effort -> {
                bench.note(index.method() + " needs effort " + effort);
                measure(bench, set, method, target, index, Query.nearest(K).effort(effort));
            });
        }
    }

    private Point measure(Bench bench, DataSet set, String contender, double target, Index index, Query query) {
        int checked = set.truth().size();
        Timed<List<Neighbors>> trial = Timed.best(SECONDS / 2, () -> index.searchAll(set.checkedQueries(), query));
        int affordable = (int) Math.max(100, trial.perSecond(checked) * LONGEST_RUN);
        double[][] points = DataSet.points(set.queries().slice(0, Math.min(checked, affordable / 4)));
        int batchSize = affordable < checked ? affordable : set.queries().size();

        Query alone = query.threads(1);
        Timed<Double> batch =
                Timed.best(SECONDS, () -> Searches.batch(index, set.queries().slice(0, batchSize), alone));
        Timed<Double> single = Timed.best(SECONDS, () -> Searches.oneByOne(index, points, alone));
        // A batch may take another path than a single search, and must not borrow its recall.
        Figures.checkAgreement(
                "the sum of distances from single queries, beside a batch,",
                single.result(),
                Searches.farthest(trial.result().subList(0, points.length)),
                1e-3);

        double recall = set.recall(trial.result(), K);
        Point point = new Point(
                set.name(), contender, target, recall, batch.perSecond(batchSize), single.perSecond(points.length));
        bench.note("%s, %s: recall %.3f, batch %s, single %s"
                .formatted(set.name(), contender, recall, text(point.batch()), text(point.single())));
        results.add(point);
        return point;
    }
}
