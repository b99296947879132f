package dev.kith;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Another JVM that runs a class of the tests, with little memory. */
public record Child(Process process) {
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";

    public static Child start(Class<?> main, Object... arguments) throws IOException {
        return startWithin(List.of(), main, arguments);
    }

    /** Starts the JVM through a command, such as one that sets a limit. */
    public static Child startWithin(List<String> wrapper, Class<?> main, Object... arguments) throws IOException {
        return launch(wrapper, List.of(QUICK_JIT), main, arguments);
    }

    /** Starts a JVM that has its optimizing compiler, without which Kith does not look for the vector module. */
    public static Child startOptimizing(Class<?> main) throws IOException {
        return launch(List.of(), List.of(), main);
    }

    /** Starts a JVM that has the vector module, but not the compiler that makes it fast. */
    public static Child startWithSlowVectors(Class<?> main) throws IOException {
        return launch(List.of(), List.of(QUICK_JIT, "--add-modules=jdk.incubator.vector"), main);
    }

    private static Child launch(List<String> wrapper, List<String> flags, Class<?> main, Object... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx24m", "-XX:MaxDirectMemorySize=24m", "-XX:-UsePerfData"));
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new Child(new ProcessBuilder(command).redirectErrorStream(true).start());
    }

    /** Waits for the given exit status, and returns all that was printed. */
    public String finish(int status) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }
}
