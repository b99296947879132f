package dev.kith.benchmarks.storage;

import dev.kith.Index;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Five million rows of 384 floats, which are 7.7 GB, through the command line with a 2 GB heap; and first a twentieth
 * of that. The cells are the numbers of rows: 250000 and 5000000.
 */
public final class LargeSuite implements Suite {
    private static final List<Integer> SIZES = List.of(250_000, 5_000_000);
    private static final int QUERIES = 500;

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table(
                "Clustered rows of 384 floats at target 0.95, whole commands with a 2 GB heap",
                "rows",
                "method",
                "file, GB",
                "`index`, s",
                "`search` of 10,000, s",
                "recall",
                "`add` of 1,000, s",
                "share of the build, %");
        for (int size : SIZES) {
            if (bench.includes(Integer.toString(size))) {
                measure(bench, size, table);
            }
        }
        table.print();
    }

    private static void measure(Bench bench, int size, Table table) throws IOException {
        Path folder = Files.createDirectory(bench.scratch().resolve(Integer.toString(size)));
        Clusters clusters = new Clusters(1000, 384, 0);
        Path rows = clusters.write(size, folder.resolve("rows.npy"));
        Path added = clusters.write(1000, folder.resolve("added.npy"));
        Path queries = clusters.write(10_000, folder.resolve("queries.npy"));
        Path path = folder.resolve("large.kith");
        double building = seconds(bench, "index", rows, "-o", path, "--recall", 0.95);
        Files.delete(rows);
        double searching = seconds(bench, "search", path, "--queries", queries, "-k", Truth.K);
        try (Index index = Index.open(path)) {
            double recall = Truth.of(index.vectors(), clusters.next(QUERIES)).recall(index);
            double adding = seconds(bench, "add", path, added);
            double gigabytes = Files.size(path) / 1e9;
            table.row(size, index.method(), gigabytes, building, searching, recall, adding, 100 * adding / building);
        }
    }

    private static double seconds(Bench bench, Object... arguments) {
        Command command = Command.kith(arguments).environment("KITH_JAVA_OPTS", "-Xmx2g");
        double seconds = Timed.once(command::output).seconds();
        bench.note("kith " + arguments[0] + " took " + Table.text(seconds) + " s");
        return seconds;
    }
}
