package dev.kith.benchmarks.frame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The choices of one run, as a suite sees them.
 *
 * @param chosenSets the data sets that were named, if any
 * @param only what the label of a method or cell must contain to be run
 * @param reusePeers whether a peer's last figures stand in for running it
 * @param scratch an empty folder, which is deleted after the suite
 */
public record Bench(List<String> chosenSets, Pattern only, boolean reusePeers, Path scratch) {
    /** Those of a suite's data sets that this run includes. Each is read when the iteration reaches it. */
    public Iterable<DataSet> sets(List<String> names) {
        return () -> names.stream()
                .filter(name -> chosenSets.isEmpty() || chosenSets.contains(name))
                .map(DataSet::load)
                .iterator();
    }

    /** Whether {@code --only} lets the method or cell with this label run. */
    public boolean includes(String label) {
        return only.matcher(label).find();
    }

    /** The figures that a peer's process prints as {@code name=value} lines. The label names them in the cache. */
    public Figures peer(String label, Command command) throws IOException {
        return peer(label, () -> Figures.parse(command.output()));
    }

    /** A peer's figures: measured now and cached, or under {@code --reuse-peers} the last ones if there are any. */
    public Figures peer(String label, Supplier<Figures> measurement) throws IOException {
        Path file = Files.createDirectories(Folders.PEERS.resolve("figures")).resolve(label + ".txt");
        if (reusePeers && Files.exists(file)) {
            return Figures.parse(Files.readString(file));
        }
        note("running " + label);
        Figures figures = measurement.get();
        Files.writeString(file, figures.toString());
        return figures;
    }

    /** Tells of progress, apart from the tables. */
    public void note(String text) {
        System.err.println("  " + text);
    }
}
