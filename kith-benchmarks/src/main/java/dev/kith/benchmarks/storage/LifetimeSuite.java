package dev.kith.benchmarks.storage;

import dev.kith.Index;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Resident;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** Resident memory over an index's life, with explicit collections turned off. The cells are close and replace. */
public final class LifetimeSuite implements Suite {
    private static final int BUILDS = 100;
    private static final int REPLACEMENTS = 10;
    private static final int ROWS_PER_PUT = 1000;

    @Override
    public void run(Bench bench) {
        Table table = new Table(
                "Resident memory beyond the JVM's and the caller's table, MB",
                "work",
                "data set",
                "the index",
                "peak",
                "ratio");
        for (String work : List.of("close", "replace")) {
            String set = work.equals("close") ? "uniform-8" : "minilm-384";
            if (bench.includes(work)) {
                List<String> flags = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-XX:+DisableExplicitGC");
                Figures figures = Figures.parse(Command.java(flags, LifetimeSuite.class, work, set, bench.scratch())
                        .output());
                table.row(
                        work.equals("close") ? "built and closed 100 times" : "every row replaced 10 times",
                        set,
                        figures.get("size") / 1e6,
                        figures.get("peak") / 1e6,
                        Table.ratio(figures.get("peak"), figures.get("size")));
            }
        }
        table.print();
    }

    /** Takes the work, the data set and a folder. */
    public static void main(String[] arguments) throws IOException {
        Vectors rows = DataSet.load(arguments[1]).base();
        long before = Resident.now();
        Path file = Path.of(arguments[2], "sized.kith");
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
