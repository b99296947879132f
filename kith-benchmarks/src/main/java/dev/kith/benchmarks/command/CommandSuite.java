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

/** Each row's neighbours in a CSV file, from process start to the last line, beside pandas and scikit-learn. */
public final class CommandSuite implements Suite {
    private static final int K = 10;
    private static final int[][] SHAPES = {{2_000, 16}, {10_000, 50}, {200_000, 3}};

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "`kith search FILE.csv`, k = 10, whole process on all cores, seconds",
                "file",
                "pandas and scikit-learn",
                "Kith",
                "ratio");
        if (bench.includes("wine.csv")) {
            compare(table, Folders.PROJECT.resolve("examples", "wine.csv"), 10);
        }
        for (int[] shape : SHAPES) {
            String name = shape[0] + "x" + shape[1] + ".csv";
            if (bench.includes(name)) {
                compare(table, RandomCsv.SHORT.write(bench.scratch().resolve(name), shape[0], shape[1]), 2);
            }
        }
        table.print();
    }

    private static void compare(Table table, Path file, int runs) {
        Timed<String> python = Timed.bestOf(runs, Command.python("search_csv.py", file, K)::output);
        Timed<String> kith =
                Timed.bestOf(runs, Command.kith("search", file, "-k", K).quiet()::output);
        Figures.checkAgreement("the distances in " + file, distances(kith.result()), distances(python.result()), 1e-9);
        table.row(file.getFileName(), python.seconds(), kith.seconds(), ratio(python.seconds(), kith.seconds()));
    }

    private static double distances(String csv) {
        return csv.lines()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(',') + 1)))
                .sum();
    }
}
