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

/** Five million rows of 384 floats, which are 7.7 GB, through the command line with a 2 GB heap. */
public final class LargeSuite implements Suite {
    private static final int ROWS = 5_000_000;
    private static final int QUERIES = 500;

    @Override
    public void run(Bench bench) throws IOException {
        Clusters clusters = new Clusters(1000, 384, 0);
        Path rows = clusters.write(ROWS, bench.scratch().resolve("rows.npy"));
        Path added = clusters.write(1000, bench.scratch().resolve("added.npy"));
        Path queries = clusters.write(10_000, bench.scratch().resolve("queries.npy"));
        Path path = bench.scratch().resolve("large.kith");

        double building = seconds(bench, "index", rows, "-o", path, "--recall", 0.95);
        Files.delete(rows);
        double searching = seconds(bench, "search", path, "--queries", queries, "-k", Truth.K);
        try (Index index = Index.open(path)) {
            double recall = Truth.of(index.vectors(), clusters.next(QUERIES)).recall(index);
            double adding = seconds(bench, "add", path, added);
            Table table = new Table(
                    "5 million clustered rows of 384 floats at target 0.95, whole commands with a 2 GB heap",
                    "method",
                    "file, GB",
                    "`index`, s",
                    "`search` of 10,000, s",
                    "recall",
                    "`add` of 1,000, s",
                    "share of the build, %");
            table.row(
                    index.method(),
                    Files.size(path) / 1e9,
                    building,
                    searching,
                    recall,
                    adding,
                    100 * adding / building);
            table.print();
        }
    }

    private static double seconds(Bench bench, Object... arguments) {
        Command command = Command.kith(arguments).environment("KITH_JAVA_OPTS", "-Xmx2g");
        double seconds = Timed.once(command::output).seconds();
        bench.note("kith " + arguments[0] + " took " + Table.text(seconds) + " s");
        return seconds;
    }
}
