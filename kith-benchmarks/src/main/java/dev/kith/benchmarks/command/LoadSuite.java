package dev.kith.benchmarks.command;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Resident;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.io.Roles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Loading CSV files of 100 MB and 1 GB beside pandas. Each load is the first in a new process. */
public final class LoadSuite implements Suite {
    private static final int RUNS = 2;

    private record Shape(String label, RandomCsv kind, int rows, int columns) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("six decimals", RandomCsv.SHORT, 113_000, 100),
            new Shape("six decimals", RandomCsv.SHORT, 1_130_000, 100),
            new Shape("all digits, ids and labels", RandomCsv.FULL, 101_000, 50),
            new Shape("all digits, ids and labels", RandomCsv.FULL, 1_010_000, 50));

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "Loading a CSV file in a new process on all cores; peak memory of the process over that of the numbers",
                "file",
                "MB",
                "pandas, s",
                "Kith, s",
                "ratio",
                "pandas, memory",
                "Kith, memory");
        for (Shape shape : SHAPES) {
            String label = shape.rows + "x" + shape.columns + ", " + shape.label;
            if (bench.includes(label)) {
                Path file = shape.kind.write(bench.scratch().resolve("rows.csv"), shape.rows, shape.columns);
                Figures pandas = bench.peer("read_csv " + label, () -> fastest(Command.python("read_csv.py", file)));
                Figures kith =
                        fastest(Command.java(List.of(), LoadSuite.class, file).quiet());
                Figures.checkAgreement("the sum of " + label, kith.get("sum"), pandas.get("sum"), 1e-9);
                double numbers = (double) Double.BYTES * shape.rows * shape.columns;
                table.row(
                        label,
                        Files.size(file) / 1e6,
                        pandas.get("seconds"),
                        kith.get("seconds"),
                        ratio(pandas.get("seconds"), kith.get("seconds")),
                        pandas.get("peak") / numbers,
                        kith.get("peak") / numbers);
            }
        }
        table.print();
    }

    /** Loads one file, and prints the figures that {@code read_csv.py} does. */
    public static void main(String[] arguments) throws IOException {
        Timed<Vectors> loading = Timed.once(() -> dev.kith.io.Table.read(Path.of(arguments[0]))
                .features(Roles.SEARCH)
                .vectors());
        Figures figures = new Figures().put("seconds", loading.seconds()).put("peak", (double) Resident.peak());
        Vectors rows = loading.result();
        double sum = IntStream.range(0, rows.size())
                .mapToDouble(row -> DoubleStream.of(rows.row(row)).sum())
                .sum();
        System.out.print(figures.put("sum", sum));
    }

    private static Figures fastest(Command command) {
        return Stream.generate(command::output)
                .limit(RUNS)
                .map(Figures::parse)
                .min(Comparator.comparingDouble(figures -> figures.get("seconds")))
                .orElseThrow();
    }
}
