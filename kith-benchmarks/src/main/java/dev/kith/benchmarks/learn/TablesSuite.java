package dev.kith.benchmarks.learn;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.learn.Assessment;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Knn;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.ScoreInterval;
import dev.kith.learn.table.DatasetReader;
import dev.kith.learn.table.TableDataset;
import dev.kith.learn.table.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The default model on twelve real tables, against a tuned scikit-learn k-NN: held-out loss, and whole processes. */
public final class TablesSuite implements Suite {
    private static final GeneratedTable LARGE = new GeneratedTable(500_000, 21, 0, 0);

    @Override
    public void run(Bench bench) throws IOException {
        Table losses = new Table(
                "Held-out loss (squared error or Brier score) over that of a tuned scikit-learn k-NN",
                "table",
                "boosting",
                "Kith",
                "accuracy, scikit-learn",
                "accuracy, Kith",
                "Kith's own score",
                "its low",
                "its high",
                "held out",
                "within");
        Table times = new Table(
                "kith train against a grid search, seconds for the whole process",
                "table",
                "scikit-learn",
                "Kith",
                "speed-up");
        for (Path folder : folders(bench)) {
            String name = folder.getFileName().toString();
            List<String> target = Files.readAllLines(folder.resolve("target"));
            Figures peer = bench.peer("tables " + name, () -> {
                Timed<String> script = Timed.bestOf(2, Command.python("tables.py", folder)::output);
                return Figures.parse(script.result()).put("seconds", script.seconds());
            });
            if (bench.includes("loss")) {
                Figures boosting = bench.peer("boosting " + name, Command.python("tables.py", folder, "boosting"));
                addLoss(folder, target, peer, boosting, losses);
            }
            if (bench.includes("train")) {
                Command train = Command.kith(
                        "train",
                        folder.resolve("train.csv"),
                        "--target",
                        target.getFirst(),
                        "--task",
                        target.getLast(),
                        "-o",
                        bench.scratch().resolve("model.kith"));
                double seconds = Timed.bestOf(2, train.quiet()::output).seconds();
                times.row(name, peer.get("seconds"), seconds, ratio(peer.get("seconds"), seconds));
            }
        }
        losses.print();
        times.print();
        if (bench.includes("memory")) {
            memory(bench);
        }
    }

    private static void memory(Bench bench) throws IOException {
        Path data = bench.scratch().resolve("data.csv");
        Command train = Command.kith(
                "train", data, "--target", "x0", "-o", bench.scratch().resolve("model.kith"));
        LARGE.baseline().write(data);
        long own = Footprint.of(train).bytes();
        LARGE.write(data);
        Footprint taken = Footprint.of(train);
        Table table = new Table(
                "kith train on a large table",
                "table",
                "seconds",
                "peak MB",
                "the JVM's own",
                "the rest over the rows");
        table.row(
                LARGE, taken.seconds(), taken.bytes() / 1e6, own / 1e6, (double) (taken.bytes() - own) / LARGE.bytes());
        table.print();
    }

    private static List<Path> folders(Bench bench) throws IOException {
        Path root = Folders.DATA.resolve("tables");
        if (!Files.isDirectory(root)) {
            bench.note("preparing the tables");
            Command.of(Folders.PROJECT.resolve("kith-benchmarks", "datasets", "tables"))
                    .output();
        }
        try (Stream<Path> all = Files.list(root)) {
            return all.filter(folder -> bench.chosenSets().isEmpty()
                            || bench.chosenSets().contains(folder.getFileName().toString()))
                    .sorted()
                    .toList();
        }
    }

    private static void addLoss(Path folder, List<String> target, Figures peer, Figures boosting, Table table) {
        DatasetReader reader =
                DatasetReader.DEFAULT.withTask(Task.valueOf(target.getLast().toUpperCase(Locale.ROOT)));
        TableDataset training = reader.read(dev.kith.io.Table.read(folder.resolve("train.csv")), target.getFirst());
        var test = dev.kith.io.Table.read(folder.resolve("test.csv"));
        Evaluation evaluation = Knn.learner().evaluate(training.data());
        Score own = evaluation.assessment().score();
        ScoreInterval expected = evaluation.assessment().interval(own.measure());
        Assessment heldOut =
                evaluation.assessment(reader.readTest(test, List.of(test.column(target.getFirst())), training)
                        .data());
        // The peer sums the Brier score over both of two classes, where Kith gives it for one.
        double loss = heldOut.truth() instanceof Labels<?> labels
                ? heldOut.score(Measure.BRIER).mean() * (labels.classes().size() == 2 ? 2 : 1)
                : Math.pow(heldOut.score(Measure.RMSE).mean(), 2);
        boolean classes = peer.has("accuracy");
        table.row(
                folder.getFileName(),
                ratio(boosting.get("loss"), peer.get("loss")),
                ratio(loss, peer.get("loss")),
                classes ? peer.get("accuracy") : Double.NaN,
                classes ? heldOut.score().mean() : Double.NaN,
                own.mean(),
                expected.low(),
                expected.high(),
                heldOut.score().mean(),
                expected.contains(heldOut.score().mean()) ? "yes" : "no");
    }
}
