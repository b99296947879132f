package dev.kith.io.internal.source;

import dev.kith.internal.exec.Workers;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs the steps of a pass over a file on several threads. */
public final class ParallelPass {
    /** The first steps run on one thread: profiled code contends on its counters, and the JIT needs a core. */
    private static final int STEPS_ALONE = 16;

    private ParallelPass() {}

    /** Gives each of the steps to a worker. Of several faults, the one nearest the start of the file is thrown. */
    public static void run(ReadSettings options, int steps, Supplier<IntConsumer> workers) {
        int alone = Math.min(steps, STEPS_ALONE);
        IntConsumer first = workers.get();
        for (int step = 0; step < alone; step++) {
            first.accept(step);
        }
        if (steps > alone) {
            runInParallel(options, alone, steps, workers);
        }
    }

    private static void runInParallel(ReadSettings options, int from, int steps, Supplier<IntConsumer> workers) {
        ConcurrentSkipListMap<Integer, FormatException> faults = new ConcurrentSkipListMap<>();
        new Workers(options.threads(), options.progress()::report).run("reading", steps - from, 1, () -> {
            IntConsumer worker = workers.get();
            return (later, _) -> {
                int step = from + later;
                try {
                    if (faults.lowerKey(step) == null) {
                        worker.accept(step);
                    }
                } catch (FormatException e) {
                    faults.put(step, e);
                }
            };
        });
        for (FormatException first : faults.values()) {
            throw first;
        }
    }
}
