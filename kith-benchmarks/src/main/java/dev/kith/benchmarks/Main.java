package dev.kith.benchmarks;

import dev.kith.benchmarks.approximate.ApproximateSuite;
import dev.kith.benchmarks.command.CommandSuite;
import dev.kith.benchmarks.command.LoadSuite;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.learn.CleanSuite;
import dev.kith.benchmarks.learn.DiagnoseSuite;
import dev.kith.benchmarks.learn.LearnSuite;
import dev.kith.benchmarks.learn.TablesSuite;
import dev.kith.benchmarks.micro.MicroSuite;
import dev.kith.benchmarks.recall.RecallSuite;
import dev.kith.benchmarks.search.ExactSuite;
import dev.kith.benchmarks.search.HugeSuite;
import dev.kith.benchmarks.search.ResourceSuite;
import dev.kith.benchmarks.search.TreeSuite;
import dev.kith.benchmarks.spark.SparkSuite;
import dev.kith.benchmarks.storage.ChangeSuite;
import dev.kith.benchmarks.storage.FileSuite;
import dev.kith.benchmarks.storage.LargeSuite;
import dev.kith.benchmarks.storage.LifetimeSuite;
import dev.kith.benchmarks.storage.StoreSuite;
import dev.kith.benchmarks.wide.RowsSuite;
import dev.kith.benchmarks.wide.WideSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of the benchmarks, and the list of suites. */
@Command(
        name = "kith-benchmarks/run",
        description = "Runs Kith beside its peers, checks that the answers agree, and prints Markdown tables.",
        footer = {
            "",
            "A first argument --prepare only builds the code and installs the peers.",
            "Arguments that start with -X go to the JVM, as in -XX:UseAVX=2."
        })
public final class Main implements Callable<Integer> {
    private static final Map<String, Suite> SUITES = new LinkedHashMap<>();

    static {
        SUITES.put("trees", new TreeSuite());
        SUITES.put("exact", new ExactSuite());
        SUITES.put("learn", new LearnSuite());
        SUITES.put("tables", new TablesSuite());
        SUITES.put("clean", new CleanSuite());
        SUITES.put("diagnose", new DiagnoseSuite());
        SUITES.put("approximate", new ApproximateSuite());
        SUITES.put("recall", new RecallSuite());
        SUITES.put("resources", new ResourceSuite());
        SUITES.put("wide", new WideSuite());
        SUITES.put("rows", new RowsSuite());
        SUITES.put("huge", new HugeSuite());
        SUITES.put("command", new CommandSuite());
        SUITES.put("load", new LoadSuite());
        SUITES.put("micro", new MicroSuite());
        SUITES.put("changes", new ChangeSuite());
        SUITES.put("files", new FileSuite());
        SUITES.put("store", new StoreSuite(Integer.MAX_VALUE));
        SUITES.put("lifetime", new LifetimeSuite());
        SUITES.put("large", new LargeSuite());
        SUITES.put("spark", new SparkSuite());
    }

    @Parameters(
            paramLabel = "SUITE",
            completionCandidates = SuiteNames.class,
            description = "Any of ${COMPLETION-CANDIDATES}. The default is all.")
    private List<String> suites = new ArrayList<>();

    @Option(names = "--sets", split = ",", paramLabel = "NAME", description = "Only these data sets.")
    private List<String> sets = new ArrayList<>();

    @Option(names = "--only", paramLabel = "REGEX", description = "Only the methods or cells whose label has a match.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--reuse-peers", description = "Take the peers' last figures in place of running them again.")
    private boolean reusePeers;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (!SUITES.keySet().containsAll(suites)) {
            System.err.println("The suites are " + String.join(", ", SUITES.keySet()) + ".");
            return CommandLine.ExitCode.USAGE;
        }
        for (Map.Entry<String, Suite> suite : SUITES.entrySet()) {
            if (suites.isEmpty() || suites.contains(suite.getKey())) {
                Path scratch = Files.createTempDirectory(Folders.DATA, ".scratch-");
                try {
                    suite.getValue().run(new Bench(sets, only, reusePeers, scratch));
                } finally {
                    delete(scratch);
                }
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    static final class SuiteNames extends ArrayList<String> {
        SuiteNames() {
            super(SUITES.keySet());
        }
    }
}
