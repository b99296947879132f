package dev.kith.benchmarks.command;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Whole commands on CSV files, from process start to the last line, beside scripts of pandas and scikit-learn. */
public final class CommandSuite implements Suite {
    private static final int K = 10;

    /** Each command at each size, as rows and columns. The script's training and imputation are quadratic. */
    private enum Job {
        SEARCH(RandomCsv.SHORT, new int[][] {{100, 16}, {2_000, 16}, {10_000, 50}, {200_000, 3}, {1_000_000, 3}}),
        PREDICT(RandomCsv.LABELLED, new int[][] {{100, 16}, {10_000, 16}, {1_000_000, 3}}),
        TRAIN(RandomCsv.LABELLED, new int[][] {{100, 16}, {10_000, 16}}),
        OUTLIERS(RandomCsv.SHORT, new int[][] {{100, 16}, {10_000, 16}, {1_000_000, 3}}),
        IMPUTE(RandomCsv.GAPS, new int[][] {{100, 16}, {10_000, 16}});

        @SuppressWarnings("ImmutableEnumChecker") // never written
        private final int[][] shapes;

        private final RandomCsv kind;

        Job(RandomCsv kind, int[][] shapes) {
            this.kind = kind;
            this.shapes = shapes;
        }

        String command() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "`kith COMMAND FILE.csv`, whole process on all cores, seconds",
                "command and file",
                "pandas and scikit-learn",
                "Kith",
                "ratio");
        if (bench.includes("search wine.csv")) {
            compare(bench, table, Job.SEARCH, Folders.PROJECT.resolve("examples", "wine.csv"), 10);
        }
        for (Job job : Job.values()) {
            for (int[] shape : job.shapes) {
                String name = shape[0] + "x" + shape[1] + ".csv";
                if (bench.includes(job.command() + " " + name)) {
                    compare(bench, table, job, job.kind.write(bench.scratch().resolve(name), shape[0], shape[1]), 2);
                }
            }
        }
        table.print();
    }

    private static void compare(Bench bench, Table table, Job job, Path file, int runs) throws IOException {
        Command command = switch (job) {
            case SEARCH, OUTLIERS, IMPUTE -> Command.kith(job.command(), file, "-k", K);
            case PREDICT -> Command.kith("predict", file, file, "--target", "label", "-k", K);
            case TRAIN ->
                Command.kith(
                        "train",
                        file,
                        "--target",
                        "label",
                        "-o",
                        bench.scratch().resolve("model.kith"));
        };
        String name = job.command() + " " + file.getFileName();
        Figures python = bench.peer("command " + name, () -> script(job, file, runs));
        Timed<String> kith = Timed.bestOf(runs, command.quiet()::output);
        if (job != Job.TRAIN) {
            Figures.checkAgreement("the output of " + name, checksum(job, kith.result()), python.get("checksum"), 1e-9);
        }
        table.row(name, python.get("seconds"), kith.seconds(), ratio(python.get("seconds"), kith.seconds()));
    }

    private static Figures script(Job job, Path file, int runs) {
        Timed<String> script = Timed.bestIfShort(runs, Command.python("commands.py", job.command(), file, K)::output);
        return new Figures().put("seconds", script.seconds()).put("checksum", checksum(job, script.result()));
    }

    /** What both must agree on. Their models may differ, so of predictions and scores that is only the number. */
    private static double checksum(Job job, String output) {
        return job == Job.SEARCH ? distances(output) : (double) output.lines().count();
    }

    private static double distances(String csv) {
        return csv.lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .sum();
    }
}
