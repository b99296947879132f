package dev.kith.io.source;

import dev.kith.internal.exec.Workers;
import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs the steps of a pass over a file on several threads. */
public final class Passes {
    /** Code that the JIT is still profiling is slower on two threads than on one, which leaves a core to compile it. */
    private static final int STEPS_ALONE = 16;

    private Passes() {}

    /** Gives each of the steps to a worker. Of several faults, the one nearest the start of the file is thrown. */
    public static void run(ReadOptions options, int steps, Supplier<IntConsumer> workers) {
        int alone = Math.min(steps, STEPS_ALONE);
        IntConsumer first = workers.get();
        for (int step = 0; step < alone; step++) {
            first.accept(step);
        }
        if (steps > alone) {
            runInParallel(options, alone, steps, workers);
        }
    }

    private static void runInParallel(ReadOptions options, int from, int steps, Supplier<IntConsumer> workers) {
        ConcurrentSkipListMap<Integer, DataException> faults = new ConcurrentSkipListMap<>();
        new Workers(options.threads(), options.progress()::report).run("reading", steps - from, 1, () -> {
            IntConsumer worker = workers.get();
            return (later, _) -> {
                int step = from + later;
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
