package dev.kith.cli.dist;

import dev.kith.cli.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs command lines in a folder as a user would type them. A {@code kith} in that folder is on the PATH. */
record Shell(Path folder) {
    static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    static final String VERSION = System.getProperty("kith.version");
    static final String INCUBATOR = "WARNING: Using incubator modules: jdk.incubator.vector";

    Run run(String line) throws IOException, InterruptedException {
        return Run.of(program(line));
    }

    ProcessBuilder program(String line) {
        ProcessBuilder bash = new ProcessBuilder("bash", "-o", "pipefail", "-c", line).directory(folder.toFile());
        bash.environment().merge("PATH", folder.toString(), (rest, first) -> first + File.pathSeparator + rest);
        bash.environment().put("JAVA_HOME", System.getProperty("java.home"));
        bash.environment().remove("KITH_JAVA_OPTS");
        return bash;
    }

    static Stream<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList().stream();
        }
    }
}
