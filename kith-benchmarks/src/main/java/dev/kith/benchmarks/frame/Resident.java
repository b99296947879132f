package dev.kith.benchmarks.frame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The resident memory of a process in bytes, as Linux counts it. */
public final class Resident {
    private Resident() {}

    public static long now() throws IOException {
        return status(ProcessHandle.current(), "VmRSS");
    }

    public static long peak() throws IOException {
        return peak(ProcessHandle.current());
    }

    public static long peak(ProcessHandle process) throws IOException {
        return status(process, "VmHWM");
    }

    private static long status(ProcessHandle process, String field) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
