package dev.kith.benchmarks.approximate;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Measures one library on one data set, in a JVM of its own, so that it shares no JIT profiles with Kith. */
public final class GraphPeer {
    private static final String INSERTS = "inserts";
    private static final List<String> FLAGS =
            List.of("--sun-misc-unsafe-memory-access=allow", "-Dslf4j.internal.verbosity=ERROR");

    private static final double SECONDS = 0.6;

    /** A variant is timed properly unless one short run puts it below this share of the best so far. */
    private static final double CONTENDING = 0.8;

    private static final int SHORT_RUN = 300;

    private GraphPeer() {}

    /** How many rows a second hnswlib adds to its graph of a set, singly and on one thread. They are the checked queries. */
    public static double hnswlibInsertRate(Bench bench, String set) throws IOException {
        return run(bench, "hnswlib", set, INSERTS).get("rate");
    }

    /** The seconds of the {@code build}, its {@code bytes}, and each {@code VARIANT recall}, {@code single} and {@code batch}. */
    static Figures searches(Bench bench, String library, String set, Goal goal) throws IOException {
        return run(bench, library, set, goal.toString());
    }

    private static Figures run(Bench bench, String library, String set, String job) throws IOException {

        return bench.peer(library + " " + set + " " + job, () -> {
            // Some libraries log to standard output, so the figures come through a file.
            Path result = bench.scratch().resolve("figures");
            Command.java(FLAGS, GraphPeer.class, library, set, job, result).output();
            try {
                return Figures.parse(Files.readString(result));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    public static void main(String[] arguments) throws IOException {
        Library library = switch (arguments[0]) {
            case "Lucene" -> new Lucene();
            case "JVector" -> new JVector();
            default -> NativeLibrary.of(arguments[0]);
        };
        DataSet set = DataSet.load(arguments[1]);
        Path folder = Files.createDirectories(Folders.PEERS.resolve("indexes", arguments[0], set.name()));
        Path built = folder.resolve("build.txt");
        if (!Files.exists(built)) {
            Files.writeString(
                    built,
                    new Figures().put("build", library.build(set, folder)).toString());
        }
        Figures figures = Figures.parse(Files.readString(built));
        if (arguments[2].equals(INSERTS) && library instanceof NativeLibrary hnswlib) {
            figures.put("rate", hnswlib.insertRate(set, folder));
        } else if (!Double.isNaN(figures.get("build"))) {
            figures.put("bytes", (double) folder.resolve("index-0").toFile().length());
            Goal goal = Goal.ALL.stream()
                    .filter(named -> named.toString().equals(arguments[2]))
                    .findFirst()
                    .orElseThrow();
            library.open(set, folder).forEach(variant -> measure(set, variant, goal, figures));
        }
        Files.writeString(Path.of(arguments[3]), figures.toString());
    }

    private static void measure(DataSet set, Library.Variant variant, Goal goal, Figures figures) {
        Contender contender = variant.contender();
        Sweep sweep = new Sweep(set, contender, goal.k());
        sweep.effortFor(goal.recall()).ifPresent(effort -> {
            String cell = variant.name();
            double best = figures.has(cell + " single") ? figures.get(cell + " single") : 0;
            if (Timed.once(() -> contender.search(SHORT_RUN, goal.k(), effort)).perSecond(SHORT_RUN)
                    < CONTENDING * best) {
                return;
            }
            int checked = set.truth().size();
            int all = set.queries().size();
            double single = Timed.best(SECONDS, () -> contender.search(checked, goal.k(), effort))
                    .perSecond(checked);
            double batch = contender.searchBatch(1, goal.k(), effort) == null
                    ? single
                    : Math.max(
                            single,
                            Timed.best(
                                            SECONDS,
                                            () -> Objects.requireNonNull(contender.searchBatch(all, goal.k(), effort)))
                                    .perSecond(all));
            if (single > best) {
                figures.put(cell + " single", single).put(cell + " recall", sweep.recall(effort));
            }
            figures.put(
                    cell + " batch",
                    figures.has(cell + " batch") ? Math.max(batch, figures.get(cell + " batch")) : batch);
        });
    }
}
