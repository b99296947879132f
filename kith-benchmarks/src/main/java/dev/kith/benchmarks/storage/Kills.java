package dev.kith.benchmarks.storage;

import dev.kith.Index;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Kills {@code kith add} at random moments, and checks that each kill leaves the old index or the new. */
final class Kills {
    private static final int KILLS_PER_FILE = 100;
    private static final int COLUMNS = 256;
    private static final int ADDED = 50;

    /** A kill that comes too late brings the next one forward by up to this factor, and one too early puts it off. */
    private static final double STEP = 1.15;

    private Kills() {}

    static void run(Bench bench) throws IOException, InterruptedException {
        Table table = new Table(
                "`kith add` killed at random moments around its save",
                "the save",
                "kills",
                "old index",
                "new index",
                "killed while it held the lock");
        table.row(kill(bench.scratch(), "replaces the file", 10_000));
        table.row(kill(bench.scratch(), "appends", 60_000));
        table.print();
    }

    private static Object[] kill(Path folder, String save, int size) throws IOException, InterruptedException {
        Clusters clusters = new Clusters(10, COLUMNS, 0);
        Path path = folder.resolve(size + ".kith");
        Command.kith("index", clusters.write(size, folder.resolve(size + ".npy")), "-o", path)
                .quiet()
                .output();
        Command add = Command.kith("add", path, clusters.write(ADDED, folder.resolve(size + "-added.npy")))
                .quiet();
        double seconds = Timed.once(add::output).seconds();
        Path lock = folder.resolve("." + path.getFileName() + ".lock");
        SplittableRandom random = new SplittableRandom(size);
        int rows = size + ADDED;
        int old = 0;
        int locked = 0;
        for (int kill = 0; kill < KILLS_PER_FILE; kill++) {
            Files.deleteIfExists(lock);
            Process process = add.start();
            process.waitFor((long) (1e6 * seconds), TimeUnit.MICROSECONDS);
            process.destroyForcibly().waitFor();
            boolean isOld = checkedSize(path, size, rows) == rows;
            rows += isOld ? 0 : ADDED;
            old += isOld ? 1 : 0;
            locked += Files.exists(lock) ? 1 : 0;
            seconds *= Math.pow(STEP, isOld ? random.nextDouble() : -random.nextDouble());
        }
        return new Object[] {save, KILLS_PER_FILE, old, KILLS_PER_FILE - old, locked};
    }

    /** Opening checks every byte. The rows from {@code first} on must be whole copies of those that are added. */
    private static int checkedSize(Path path, int first, int before) throws IOException {
        try (Index index = Index.open(path)) {
            boolean isWhole = index.size() == before || index.size() == before + ADDED;
            for (int id = first + ADDED; isWhole && id < index.size(); id++) {
                isWhole = Arrays.equals(index.vector(id), index.vector(id - ADDED));
            }
            if (!isWhole) {
                throw new IllegalStateException("a kill left " + index + " where there were " + before + " rows");
            }
            return index.size();
        }
    }
}
