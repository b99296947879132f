package dev.kith.benchmarks.storage;

import static dev.kith.benchmarks.frame.Table.ratio;
import static java.util.stream.Collectors.joining;

import dev.kith.Index;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A saved index beside the built one, one query from a new process, and kills. The cells are opened, command, kills. */
public final class FileSuite implements Suite {
    private static final int RUNS = 5;

    @Override
    public void run(Bench bench) throws IOException, InterruptedException {
        if (bench.includes("opened") || bench.includes("command")) {
            timeSaved(bench);
        }
        if (bench.includes("kills")) {
            Kills.run(bench);
        }
    }

    private static void timeSaved(Bench bench) throws IOException {
        Table opened = new Table(
                "A saved index at target 0.95; queries a second on one thread",
                "data set",
                "method",
                "file, MB",
                "save, s",
                "open, s",
                "built, batch",
                "opened",
                "built, single",
                "opened");
        Table command = new Table(
                "One query by `kith search` on a saved index with a 128 MB heap, seconds",
                "data set",
                "reading the file",
                "`kith --version`",
                "twice the first plus the second",
                "`kith search`");
        for (DataSet set : bench.sets(List.of("uniform-3", "sift-128"))) {
            Path path = bench.scratch().resolve(set.name() + ".kith");
            Index built = Index.builder().targetRecall(0.95).build(set.base());
            long start = System.nanoTime();
            built.save(path);
            double saving = (System.nanoTime() - start) * 1e-9;
            if (bench.includes("opened")) {
                compare(opened, set, built, path, saving);
            }
            if (bench.includes("command")) {
                oneQuery(command, set, built, path);
            }
        }
        opened.print();
        command.print();
    }

    private static void compare(Table table, DataSet set, Index built, Path path, double saving) throws IOException {
        Speed before = Speed.of(built, set);
        long start = System.nanoTime();
        try (Index saved = Index.open(path)) {
            double opening = (System.nanoTime() - start) * 1e-9;
            if (!saved.searchAll(set.checkedQueries(), Truth.K)
                    .equals(built.searchAll(set.checkedQueries(), Truth.K))) {
                throw new IllegalStateException("the saved index of " + set.name() + " answers differently");
            }
            Speed after = Speed.of(saved, set);
            table.row(
                    set.name(),
                    built.method(),
                    Files.size(path) / 1e6,
                    saving,
                    opening,
                    before.batch(),
                    ratio(after.batch(), before.batch()),
                    before.single(),
                    ratio(after.single(), before.single()));
        }
    }

    private static void oneQuery(Table table, DataSet set, Index built, Path path) {
        double[] point = set.queries().row(0);
        String text = Arrays.stream(point).mapToObj(Double::toString).collect(joining(","));
        Command search = Command.kith("search", path, "--point=" + text, "-k", 1)
                .environment("KITH_JAVA_OPTS", "-Xmx128m")
                .quiet();
        Timed<String> searching = Timed.bestOf(RUNS, search::output);
        if (!searching.result().contains(",1," + built.search(point, 1).id(0) + ",")) {
            throw new IllegalStateException("kith search answered " + searching.result());
        }
        Command read = Command.of("sh", "-c", "cat \"$0\" >/dev/null", path);
        double reading = Timed.bestOf(RUNS, read::output).seconds();
        double starting = Timed.bestOf(RUNS, Command.kith("--version")::output).seconds();
        table.row(set.name(), reading, starting, 2 * reading + starting, searching.seconds());
    }
}
