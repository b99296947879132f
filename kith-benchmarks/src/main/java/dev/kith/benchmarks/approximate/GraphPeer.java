package dev.kith.benchmarks.approximate;

import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Measures one library on one data set, in a JVM of its own, so that it shares no JIT profiles with Kith. */
public final class GraphPeer {
    private static final String SEARCHES = "searches";
    private static final String INSERTS = "inserts";
    private static final List<String> FLAGS =
            List.of("--sun-misc-unsafe-memory-access=allow", "-Dslf4j.internal.verbosity=ERROR");

    private GraphPeer() {}

    /** How many rows a second hnswlib adds to its graph of a set, singly and on one thread. They are the checked queries. */
    public static double hnswlibInsertRate(Bench bench, String set) throws IOException {
        return run(bench, "hnswlib", set, INSERTS).get("rate");
    }

    /** The seconds of the {@code build}, and the {@code VARIANT RECALL rate} and {@code VARIANT RECALL recall}. */
    static Figures searches(Bench bench, String library, String set) throws IOException {
        return run(bench, library, set, SEARCHES);
    }

    private static Figures run(Bench bench, String library, String set, String job) throws IOException {
        return bench.peer(library + " " + set + " " + job, Command.java(FLAGS, GraphPeer.class, library, set, job));
    }

    public static void main(String[] arguments) throws IOException {
        Library library = switch (arguments[0]) {
            case "hnswlib" -> new Hnswlib();
            case "Lucene" -> new Lucene();
            case "JVector" -> new JVector();
            default -> throw new IllegalArgumentException("there is no peer " + arguments[0]);
        };
        DataSet set = DataSet.load(arguments[1]);
        Path folder = Files.createDirectories(Folders.PEERS.resolve("indexes", arguments[0], set.name()));
        Path built = folder.resolve("build.txt");
        if (!Files.exists(built)) {
            Files.writeString(
                    built,
                    new Figures()
                            .put("build", library.build(set.base(), folder))
                            .toString());
        }
        Figures figures = Figures.parse(Files.readString(built));
        if (arguments[2].equals(INSERTS) && library instanceof Hnswlib hnswlib) {
            figures.put("rate", hnswlib.insertRate(set, folder));
        } else {
            library.open(set, folder).forEach(variant -> measure(set, variant, figures));
        }
        System.out.print(figures);
    }

    private static void measure(DataSet set, Library.Variant variant, Figures figures) {
        int queries = set.truth().size();
        Sweep sweep = new Sweep(set, variant.contender(), Contender.K);
        for (double recall : Sweep.RECALLS) {
            sweep.effortFor(recall).ifPresent(effort -> {
                double rate = Timed.best(0.8, () -> variant.contender().search(queries, effort))
                        .perSecond(queries);
                String cell = variant.name() + " " + recall;
                if (!figures.has(cell + " rate") || rate > figures.get(cell + " rate")) {
                    figures.put(cell + " rate", rate).put(cell + " recall", sweep.recall(effort));
                }
            });
        }
    }
}
