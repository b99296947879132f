package dev.kith.benchmarks.learn;

import static dev.kith.benchmarks.frame.Figures.checkAgreement;
import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.learn.Classifier;
import dev.kith.learn.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Choosing k against GridSearchCV, and {@code kith predict} against a script, on Fashion-MNIST and all cores. */
public final class LearnSuite implements Suite {
    private static final int ROWS = 10_000;

    /** A large heap fills with garbage before any is collected, so a small one shows what the work needs. */
    private static final String SMALL_HEAP = "-Xmx48m";

    /** scikit-learn gives a tied vote to the lowest label, which costs it up to a point or two at an even k. */
    private static final double TIES = 0.02;

    /** At k = 1 there are no ties, but scaling in floats may swap rows that are nearly tied. */
    private static final double ROUNDING = 5e-4;

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "Learning on Fashion-MNIST, seconds on all cores",
                "work",
                "scikit-learn",
                "Kith",
                "speed-up",
                "accuracy, scikit-learn",
                "accuracy, Kith");
        Table memory = new Table("Peak memory of choosing k, as a multiple of the 10,000 rows", "heap", "Kith");
        for (DataSet set : bench.sets(List.of(GridSearch.SET))) {
            if (bench.includes("choose")) {
                choose(bench, set, table);
            }
            if (bench.includes("predict")) {
                predict(bench, table);
            }
            if (bench.includes("memory")) {
                memory.row("the launcher's", growth(List.of()));
                memory.row(SMALL_HEAP, growth(List.of(SMALL_HEAP)));
            }
        }
        table.print();
        memory.print();
    }

    private static double growth(List<String> flags) {
        return Figures.parse(Command.java(flags, GridSearch.class, ROWS).output())
                .get("growth");
    }

    private static void choose(Bench bench, DataSet set, Table table) throws IOException {
        Figures peer = bench.peer("grid search", Command.python("grid_search.py", set.name(), ROWS));
        Vectors rows = set.base().slice(0, ROWS);
        int[] labels = GridSearch.labels("base-labels");
        Timed<Classifier<Integer>> kith = Timed.best(3, () -> GridSearch.fit(rows, labels));
        Validation validation = kith.result().validation().orElseThrow();
        double peersBest = 0;
        for (Validation.Trial trial : validation.trials()) {
            String name = "accuracy " + trial.choice().k();
            checkAgreement(
                    name, trial.score().mean(), peer.get(name), trial.choice().k() == 1 ? ROUNDING : TIES);
            peersBest = Math.max(peersBest, peer.get(name));
        }
        table.row(
                "choosing k from 1 to 30, 10,000 rows",
                peer.get("seconds"),
                kith.seconds(),
                ratio(peer.get("seconds"), kith.seconds()),
                peersBest,
                validation.best().score().mean());
    }

    private static void predict(Bench bench, Table table) throws IOException {
        Path data = DataSet.file(GridSearch.SET, "base");
        Path fresh = DataSet.file(GridSearch.SET, "queries");
        Path labels = DataSet.file(GridSearch.SET, "base-labels");
        Figures peer = bench.peer("predict script", () -> {
            Timed<String> script = Timed.bestOf(2, Command.python("predict.py", data, fresh, labels)::output);
            return new Figures().put("seconds", script.seconds()).put("accuracy", accuracy(script.result()));
        });
        Command command = Command.kith(
                "predict", data, fresh, "--target", labels, "-k", 5, "--scale", "none", "--weights", "uniform");
        Timed<String> kith = Timed.bestOf(3, command.quiet()::output);
        checkAgreement("the accuracy", accuracy(kith.result()), peer.get("accuracy"), TIES);
        table.row(
                "10,000 predictions from 60,000 rows, whole process",
                peer.get("seconds"),
                kith.seconds(),
                ratio(peer.get("seconds"), kith.seconds()),
                peer.get("accuracy"),
                accuracy(kith.result()));
    }

    private static double accuracy(String csv) {
        int[] truth = GridSearch.labels("queries-labels");
        List<String> predicted =
                csv.lines().skip(1).map(line -> line.split(",", -1)[1]).toList();
        return IntStream.range(0, truth.length)
                        .filter(row -> Integer.parseInt(predicted.get(row)) == truth[row])
                        .count()
                / (double) truth.length;
    }
}
