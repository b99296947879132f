package dev.kith.io.source;

import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import dev.kith.search.Workers;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs the steps of a pass over a file on several threads. */
public final class Passes {
    private Passes() {}

    /** Gives each of the steps to a worker. Of several faults, the one nearest the start of the file is thrown. */
    public static void run(ReadOptions options, int steps, Supplier<IntConsumer> workers) {
        if (steps == 1) {
            workers.get().accept(0);
            return;
        }
        ConcurrentSkipListMap<Integer, DataException> faults = new ConcurrentSkipListMap<>();
        new Workers(options.threads(), options.progress()::report).run("reading", steps, 1, () -> {
            IntConsumer worker = workers.get();
            return (step, _) -> {
                try {
                    if (faults.lowerKey(step) == null) {
                        worker.accept(step);
                    }
                } catch (DataException e) {
                    faults.put(step, e);
                }
            };
        });
        for (DataException first : faults.values()) {
            throw first;
        }
    }
}
