package dev.kith.benchmarks.frame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The resident memory of this process in bytes, as Linux counts it. */
public final class Resident {
    private Resident() {}

    public static long now() throws IOException {
        return status("VmRSS");
    }

    public static long peak() throws IOException {
        return status("VmHWM");
    }

    private static long status(String field) throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
