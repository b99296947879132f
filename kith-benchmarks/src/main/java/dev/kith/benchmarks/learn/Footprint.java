package dev.kith.benchmarks.learn;

import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Resident;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;

/**
 * What a whole process took.
 *
 * @param bytes its peak resident memory, with the files that it mapped
 */
record Footprint(double seconds, long bytes) {
    private static final Duration POLL = Duration.ofMillis(20);

    /** Runs a command that writes little to its standard output. Throws if it fails. */
    static Footprint of(Command command) {
        long start = System.nanoTime();
        Process process = command.quiet().start();
        long peak = 0;
        try {
            while (!process.waitFor(POLL)) {
                peak = Math.max(peak, peakSoFar(process));
            }
        } catch (InterruptedException e) {
            process.destroy();
            throw new CancellationException("interrupted while a command ran");
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException("a command ended with status " + process.exitValue());
        }
        return new Footprint((System.nanoTime() - start) * 1e-9, peak);
    }

    /**
     * What the JVM takes for a command whatever its table: all of the young generation, and the vector kernels with
     * their compiler, which a table of no size would not reach.
     */
    static long ofTheJvm(Object... argumentsOnFewRows) {
        return of(Command.kith(argumentsOnFewRows)
                        .environment("KITH_JAVA_OPTS", "-Dkith.scalar=false -Xms50m -XX:+AlwaysPreTouch"))
                .bytes();
    }

    private static long peakSoFar(Process process) {
        try {
            return Resident.peak(process.toHandle());
        } catch (IOException _) {
            return 0; // it has just ended
        }
    }
}
