package dev.kith.benchmarks.approximate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Speed at a recall, build time and memory. Labels are a contender and a goal, as in "hnsw 0.95 k=10". */
public final class ApproximateSuite implements Suite {
    private static final String TARGET = "targetRecall";

    /** The same index from a file, and on rows of uneven lengths under cosine, which the peers get normalized. */
    private static final String OPENED = TARGET + ", opened";

    private static final String COSINE = TARGET + ", cosine";
    private static final List<String> NAMED = List.of("hnsw", "ivf", "pq", "lsh");
    private static final List<String> SETS = Stream.concat(
                    DataSet.HIGH.stream(), Stream.of("patches-64", "features-1536", "glove-100-dot"))
            .toList();
    private static final List<String> UNIT_SETS = List.of("minilm-384", "glove-100", "features-1536");

    /** The JVM peers build slowly, so they run on other sets only where {@code --only} names them. */
    private static final List<String> JVM_PEER_SETS = List.of("fashion-784", "minilm-384");

    private static final int WARM_UP_ROWS = 20_000;
    private static final double SECONDS = 0.5;

    /** Where the checked queries take longer than this, fewer are timed. */
    private static final double MAX_RUN_SECONDS = 1;

    private final Results results = new Results();
    private final Table targets = new Table(
            "What targetRecall chose, and its recall on the real queries",
            "data set",
            "goal",
            "method",
            "recall",
            "build, s");

    @Override
    public void run(Bench bench) throws IOException {
        for (DataSet set : bench.sets(SETS)) {
            peers(bench, set);
            calibrated(bench, set);
            for (String method : NAMED) {
                if (!goals(bench, method).isEmpty() && Method.parse(method).supports(set.metric())) {
                    named(bench, set, method);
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

    private static List<Goal> goals(Bench bench, String contender) {
        return Goal.ALL.stream()
                .filter(goal -> bench.includes(contender + " " + goal))
                .toList();
    }

    private void peers(Bench bench, DataSet set) throws IOException {
        for (String library : Results.NATIVE_PEERS) {
            Path file = NativeLibrary.of(library).file();
            if (Files.exists(file)) {
                peer(bench, set, library);
            } else {
                bench.note("without " + library + ", since " + file + " is missing: see docs/performance.md");
            }
        }
        for (String library : List.of("Lucene", "JVector")) {
            if (JVM_PEER_SETS.contains(set.name()) || bench.only().pattern().contains(library)) {
                peer(bench, set, library);
            }
        }
    }

    private void peer(Bench bench, DataSet set, String library) throws IOException {
        for (Goal goal : goals(bench, library)) {
            Figures figures = GraphPeer.searches(bench, library, set.name(), goal);
            if (library.equals(Results.SYMPHONY) && figures.has("bytes")) {
                results.addBytes(set.name(), library, figures.get("bytes"));
            }
            results.addBuild(set.name(), library, figures.get("build"));
            for (String variant : List.of(library, library + " quantized")) {
                if (figures.has(variant + " single")) {
                    results.add(new Point(
                            set.name(),
                            variant,
                            goal,
                            figures.get(variant + " recall"),
                            figures.get(variant + " batch"),
                            figures.get(variant + " single")));
                }
            }
        }
    }

    private void calibrated(Bench bench, DataSet set) throws IOException {
        // The usual goal comes last, so that its build finds the JVM warm.
        for (List<Goal> goals : goals(bench, TARGET).stream()
                .collect(groupingBy(Goal::recall, LinkedHashMap::new, toList()))
                .sequencedValues()
                .reversed()) {
            Index.Builder builder = Index.builder()
                    .metric(set.metric())
                    .targetRecall(goals.getFirst().recall());
            builder.build(set.base().slice(0, WARM_UP_ROWS)).close();
            Timed<Index> build = Timed.once(() -> builder.build(set.base()));
            try (Index index = build.result()) {
                for (Goal goal : goals) {
                    Point point = measure(bench, set, TARGET, goal, index, Query.nearest(goal.k()));
                    targets.row(set.name(), goal, index.method(), point.recall(), build.seconds());
                }
                if (goals.contains(Goal.USUAL)) {
                    results.addBuild(set.name(), TARGET, build.seconds());
                    opened(bench, set, index);
                }
            }
        }
        if (UNIT_SETS.contains(set.name()) && goals(bench, COSINE).contains(Goal.USUAL)) {
            Vectors uneven = DataSet.withUnevenLengths(set.base());
            try (Index index = Index.builder()
                    .metric(Metric.COSINE)
                    .targetRecall(Goal.USUAL.recall())
                    .build(uneven)) {
                measure(bench, set, COSINE, Goal.USUAL, index, Query.nearest(Goal.USUAL.k()));
            }
        }
    }

    private void opened(Bench bench, DataSet set, Index built) throws IOException {
        if (goals(bench, OPENED).contains(Goal.USUAL)) {
            Path file = bench.scratch().resolve("index.kith");
            built.save(file);
            results.addBytes(set.name(), TARGET, (double) Files.size(file));
            try (Index index = Index.open(file)) {
                measure(bench, set, OPENED, Goal.USUAL, index, Query.nearest(Goal.USUAL.k()));
            }
        }
    }

    private void named(Bench bench, DataSet set, String method) {
        Index.Builder builder = Index.builder().metric(set.metric()).method(Method.parse(method));
        builder.build(set.base().slice(0, WARM_UP_ROWS)).close();
        Timed<Index> build = Timed.once(() -> builder.build(set.base()));
        results.addBuild(set.name(), method, build.seconds());
        try (Index index = build.result()) {
            Contender contender = (count, k, effort) ->
                    index
                            .searchAll(
                                    set.queries().slice(0, count),
                                    Query.nearest(k).effort(effort))
                            .stream()
                            .flatMap(Neighbors::stream)
                            .mapToInt(near -> Math.toIntExact(near.id()))
                            .toArray();
            for (Goal goal : goals(bench, method)) {
                new Sweep(set, contender, goal.k()).effortFor(goal.recall()).ifPresent(effort -> {
                    bench.note(index.method() + " needs effort " + effort);
                    measure(
                            bench,
                            set,
                            method,
                            goal,
                            index,
                            Query.nearest(goal.k()).effort(effort));
                });
            }
        }
    }

    private Point measure(Bench bench, DataSet set, String contender, Goal goal, Index index, Query query) {
        int checked = set.truth().size();
        Timed<List<Neighbors>> trial = Timed.best(SECONDS / 2, () -> index.searchAll(set.checkedQueries(), query));
        int affordable = (int) Math.max(100, trial.perSecond(checked) * MAX_RUN_SECONDS);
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
        double recall = set.recall(trial.result(), goal.k());
        Point point = new Point(
                set.name(), contender, goal, recall, batch.perSecond(batchSize), single.perSecond(points.length));
        bench.note("%s, %s %s: recall %.3f, batch %s, single %s"
                .formatted(set.name(), contender, goal, recall, Table.text(point.batch()), Table.text(point.single())));
        results.add(point);
        return point;
    }
}
