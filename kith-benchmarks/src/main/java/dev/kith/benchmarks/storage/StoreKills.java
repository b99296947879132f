package dev.kith.benchmarks.storage;

import dev.kith.Store;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Table;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Kills a process that writes a store, amid its merges and checkpoints, and checks what each kill leaves. */
final class StoreKills {
    private static final int KILLS = 200;

    /** Change n rewrites this many keys of a ring with its number, so the store's content follows from n alone. */
    private static final int KEYS_PER_CHANGE = 25;

    private static final int CHANGES_PER_RING = 40;
    private static final String LAST = "last";

    private StoreKills() {}

    static void run(Bench bench) throws IOException, InterruptedException {
        Path path = bench.scratch().resolve("killed.kith");
        SplittableRandom random = new SplittableRandom(0);
        int inFlight = 0;
        int inCheckpoint = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            Process writer = Command.java(List.of("-XX:TieredStopAtLevel=1"), StoreKills.class, path)
                    .quiet()
                    .start();
            BufferedReader output = writer.inputReader();
            int acknowledged = 0;
            for (int left = random.nextInt(1, 20); left > 0; left--) {
                acknowledged = Integer.parseInt(output.readLine());
            }
            writer.toHandle().destroyForcibly();
            acknowledged = output.lines().mapToInt(Integer::parseInt).max().orElse(acknowledged);
            writer.waitFor();
            inCheckpoint += Files.exists(path.resolveSibling("killed.kith.wal-next")) ? 1 : 0;
            inFlight += checkedLast(path, acknowledged) - acknowledged;
        }
        Table table = new Table(
                "A store's writer killed at random moments, with no acknowledged change lost",
                "kills",
                "during a checkpoint",
                "kept the change in flight");
        table.row(KILLS, inCheckpoint, inFlight);
        table.print();
    }

    /** Changes a store for ever, and prints the number of each change once it has returned. */
    public static void main(String[] arguments) throws IOException {
        try (Store store = Store.builder().checkpointBytes(1).open(Path.of(arguments[0]))) {
            for (int next = last(store) + 1; next < Integer.MAX_VALUE; next++) {
                int change = next;
                store.change(batch -> {
                    for (int i = 0; i < KEYS_PER_CHANGE; i++) {
                        batch.put(key(change, i), new float[] {change, i}, Map.of("change", change));
                    }
                    batch.put(LAST, new float[2], Map.of("change", change));
                });
                System.out.println(change);
            }
        }
    }

    private static int checkedLast(Path path, int acknowledged) throws IOException {
        try (Store store = Store.openReadOnly(path)) {
            int last = last(store);
            int kept = Math.min(last + 1, CHANGES_PER_RING);
            boolean isWhole =
                    (last == acknowledged || last == acknowledged + 1) && store.size() == kept * KEYS_PER_CHANGE + 1;
            for (int change = last; isWhole && change > last - kept; change--) {
                for (int i = 0; i < KEYS_PER_CHANGE; i++) {
                    isWhole &= store.get(key(change, i)).orElseThrow().vector()[0] == (float) change;
                }
            }
            if (!isWhole) {
                throw new IllegalStateException(
                        "after change " + acknowledged + ", a kill left " + store + " at " + last);
            }
            return last;
        }
    }

    private static int last(Store store) {
        return store.get(LAST)
                .map(entry -> (Integer) entry.attributes().get("change"))
                .orElse(-1);
    }

    private static String key(int change, int i) {
        return change % CHANGES_PER_RING + "/" + i;
    }
}
