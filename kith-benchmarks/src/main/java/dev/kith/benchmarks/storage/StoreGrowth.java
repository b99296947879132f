package dev.kith.benchmarks.storage;

import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Table;
import dev.kith.io.Roles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Ingests some rows and ten times as many, each in a new process with a heap of 256 MB. */
final class StoreGrowth {
    private StoreGrowth() {}

    static void run(Bench bench, int maxRows) {
        Table table = new Table(
                "Ingest of sift-128 with a heap of 256 MB, seconds", "rows", "committed", "merged and closed");
        int size = Math.min(maxRows, 1_000_000);
        for (int rows : new int[] {size / 10, size}) {
            Figures figures = Figures.parse(Command.java(
                            List.of("-Xmx256m", "-XX:MaxDirectMemorySize=256m"),
                            StoreGrowth.class,
                            bench.scratch().resolve(rows + "-grown.kith"),
                            rows)
                    .output());
            table.row(rows, figures.get("committed"), figures.get("closed"));
        }
        table.print();
    }

    /** Takes a path and a number of rows. */
    public static void main(String[] arguments) throws IOException {
        Vectors mapped = dev.kith.io.Table.read(DataSet.file("sift-128", "base"))
                .features(Roles.SEARCH)
                .vectors();
        Figures figures = new Figures();
        long start = System.nanoTime();
        try (Store store = StoreWorkload.open(Path.of(arguments[0]))) {
            int rows = Math.min(mapped.size(), Integer.parseInt(arguments[1]));
            StoreWorkload.ingest(store, 0, rows, row -> StoreWorkload.floats(mapped, row));
            figures.put("committed", (System.nanoTime() - start) * 1e-9);
            store.compact();
        }
        System.out.print(figures.put("closed", (System.nanoTime() - start) * 1e-9));
    }
}
