package dev.kith.benchmarks.storage;

import dev.kith.Index;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Resident;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Resident memory over an index's life, with explicit collections turned off. The cells are close and replace. */
public final class LifetimeSuite implements Suite {
    private static final int BUILDS = 100;
    private static final int REPLACEMENTS = 10;
    private static final int ROWS_PER_PUT = 10_000;
    private static final int ROWS = 100_000;
    private static final int COLUMNS = 192;

    @Override
    public void run(Bench bench) {
        Table table = new Table(
                "Resident memory beyond the JVM's and the caller's table, MB", "work", "the index", "peak", "ratio");
        for (String work : List.of("close", "replace")) {
            if (bench.includes(work)) {
                List<String> flags = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-XX:+DisableExplicitGC");
                Figures figures = Figures.parse(Command.java(flags, LifetimeSuite.class, work, bench.scratch())
                        .output());
                table.row(
                        work.equals("close") ? "built and closed 100 times" : "every row replaced 10 times",
                        figures.get("size") / 1e6,
                        figures.get("peak") / 1e6,
                        Table.ratio(figures.get("peak"), figures.get("size")));
            }
        }
        table.print();
    }

    /** Takes the work and a folder. */
    public static void main(String[] arguments) throws IOException {
        SplittableRandom random = new SplittableRandom(0);
        Vectors rows = Vectors.generate(
                ROWS, COLUMNS, Precision.FLOAT, (_, point) -> Arrays.setAll(point, _ -> random.nextDouble()));
        long before = Resident.now();
        Path file = Path.of(arguments[1], "sized.kith");
        try (Index index = Index.of(rows)) {
            index.save(file);
            for (int round = 0; arguments[0].equals("replace") && round < REPLACEMENTS; round++) {
                for (int from = 0; from < rows.size(); from += ROWS_PER_PUT) {
                    int to = Math.min(rows.size(), from + ROWS_PER_PUT);
                    index.put(rows.slice(from, to), LongStream.range(from, to).toArray());
                }
            }
        }
        for (int build = 1; arguments[0].equals("close") && build < BUILDS; build++) {
            Index.of(rows).close();
        }
        System.out.print(
                new Figures().put("size", (double) Files.size(file)).put("peak", (double) (Resident.peak() - before)));
    }
}
