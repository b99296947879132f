package dev.kith.benchmarks.learn;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import dev.kith.io.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Outliers, imputation and Gower search against scikit-learn and numpy, whole process against whole process. */
public final class CleanSuite implements Suite {
    private static final double AGREEMENT = 1e-6;

    /** A command with its options, and the columns of its result that must equal the peer's; all if none is named. */
    private record Job(String command, String options, List<String> compared) {}

    private static final Job OUTLIERS = new Job("outliers", "-k 20 --scale none", List.of("score"));
    private static final Job IMPUTE = new Job("impute", "-k 5 --scale none --weights uniform", List.of());
    private static final Job GOWER = new Job("search", "-k 10 --metric gower", List.of("distance"));

    private static final List<Map.Entry<Job, GeneratedTable>> CELLS = List.of(
            Map.entry(OUTLIERS, new GeneratedTable(100_000, 8, 0, 0)),
            Map.entry(OUTLIERS, new GeneratedTable(1_000_000, 8, 0, 0)),
            Map.entry(OUTLIERS, new GeneratedTable(100_000, 50, 0, 0)),
            Map.entry(IMPUTE, new GeneratedTable(10_000, 20, 0, 0.1)),
            Map.entry(IMPUTE, new GeneratedTable(50_000, 20, 0, 0.1)),
            Map.entry(GOWER, new GeneratedTable(50_000, 6, 4, 0.05)));

    @Override
    public void run(Bench bench) throws IOException {
        Table results = new Table(
                "Outliers, imputation and Gower search, seconds on all cores",
                "work",
                "Python",
                "Kith",
                "speed-up",
                "largest gap",
                "peak MB",
                "the JVM's own",
                "the rest over the table",
                "the same beyond a small command");
        for (Map.Entry<Job, GeneratedTable> cell : CELLS) {
            String label = cell.getKey().command + " " + cell.getValue();
            if (bench.includes(label)) {
                measure(bench, label, cell.getKey(), cell.getValue(), results);
            }
        }
        results.print();
    }

    private static void measure(Bench bench, String label, Job job, GeneratedTable table, Table results)
            throws IOException {
        Path data = bench.scratch().resolve("data.csv");
        Path result = bench.scratch().resolve("result.csv");
        Path expected =
                Files.createDirectories(Folders.PEERS.resolve("results")).resolve(label + ".csv");
        Object[] arguments = Stream.concat(
                        Stream.of(job.command, data, "-o", result), Stream.of(job.options.split(" ", -1)))
                .toArray();
        Command kith = Command.kith(arguments);

        table.baseline().write(data);
        var _ = Footprint.of(kith); // the first run may build Kith
        long small = Footprint.of(kith).bytes();
        long own = Footprint.ofTheJvm(arguments);
        table.write(data);
        Timed<Footprint> run = Timed.bestIfShort(3, () -> Footprint.of(kith));
        Footprint taken = run.result();
        double seconds = run.seconds();
        Command script = Command.python("clean.py", job.command, data, expected);
        double peer = bench.peer(
                        label,
                        () -> new Figures()
                                .put("seconds", Timed.once(script::output).seconds()))
                .get("seconds");
        double gap = largestGap(job, result, expected);
        if (!(gap <= AGREEMENT)) {
            throw new IllegalStateException(label + " differs from the peer by " + gap);
        }
        results.row(
                label,
                peer,
                seconds,
                ratio(peer, seconds),
                String.format(Locale.ROOT, "%.0e", gap),
                taken.bytes() / 1e6,
                own / 1e6,
                (double) (taken.bytes() - own) / table.bytes(),
                (double) (taken.bytes() - small) / table.bytes());
    }

    private static double largestGap(Job job, Path result, Path expected) {
        var ours = dev.kith.io.Table.read(result);
        var theirs = dev.kith.io.Table.read(expected);
        List<String> names = job.compared.isEmpty()
                ? theirs.columns().stream().map(Column::name).toList()
                : job.compared;
        double gap = ours.size() == theirs.size() ? 0 : Double.POSITIVE_INFINITY;
        for (String name : names) {
            double[] one = ours.column(name).numbers();
            double[] other = theirs.column(name).numbers();
            for (int row = 0; row < Math.min(one.length, other.length); row++) {
                gap = Math.max(gap, Math.abs(one[row] - other[row]));
            }
        }
        return gap;
    }
}
