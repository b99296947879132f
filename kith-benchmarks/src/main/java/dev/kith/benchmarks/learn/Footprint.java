package dev.kith.benchmarks.learn;

import dev.kith.benchmarks.frame.Command;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * What a whole process took.
 *
 * @param bytes its peak resident memory, with the files that it mapped
 */
record Footprint(double seconds, long bytes) {
    private static final Duration POLL = Duration.ofMillis(20);

    /** Runs a command that writes little to its standard output. Throws if it fails. */
    static Footprint of(Command command) throws IOException {
        long start = System.nanoTime();
        Process process = command.quiet().start();
        long peak = 0;
        try {
            while (!process.waitFor(POLL)) {
                peak = Math.max(peak, peakSoFar(process));
            }
        } catch (InterruptedException e) {
            process.destroy();
            throw new InterruptedIOException();
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException("a command ended with status " + process.exitValue());
        }
        return new Footprint((System.nanoTime() - start) * 1e-9, peak);
    }

    private static long peakSoFar(Process process) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
            return lines.filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException | UncheckedIOException _) {
            return 0; // it has just ended
        }
    }
}
