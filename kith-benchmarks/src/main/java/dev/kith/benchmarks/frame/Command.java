package dev.kith.benchmarks.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process to run or time. Its arguments may be any objects, such as paths and numbers. */
public final class Command {
    private final ProcessBuilder builder = new ProcessBuilder().redirectError(Redirect.INHERIT);

    private Command() {
        // Left to itself, OpenBLAS picks the best kernels for the processor.
        builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
    }

    public static Command of(Object... words) {
        return new Command().with(words);
    }

    /** The {@code kith} command, through its launcher. */
    public static Command kith(Object... arguments) {
        return of(Folders.PROJECT.resolve("kith")).with(arguments);
    }

    /** A script in {@code kith-benchmarks/peers}, with numpy, SciPy, scikit-learn, pandas and pykdtree. */
    public static Command python(String script, Object... arguments) {
        return pythonIn("python", script, arguments);
    }

    /** A script in {@code kith-benchmarks/peers}, in one of the environments that {@code install} makes there. */
    public static Command pythonIn(String environment, String script, Object... arguments) {
        Path python = Folders.PEERS.resolve(environment, "bin", "python");
        return of(python, "-B", Folders.PROJECT.resolve("kith-benchmarks", "peers", script))
                .with(arguments);
    }

    /** A class of this module in a JVM of its own, with this JVM's flags and then the given ones. */
    public static Command java(List<String> flags, Class<?> main, Object... arguments) {
        return of(Path.of(System.getProperty("java.home"), "bin", "java"))
                .with(ManagementFactory.getRuntimeMXBean().getInputArguments().toArray())
                .with(flags.toArray())
                .with("-cp", System.getProperty("java.class.path"), main.getName())
                .with(arguments);
    }

    /** Holds OpenMP and BLAS to one thread. Otherwise they use all cores. */
    public Command oneThread() {
        builder.environment().putAll(Map.of("OMP_NUM_THREADS", "1", "OPENBLAS_NUM_THREADS", "1"));
        return this;
    }

    public Command environment(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    /** Drops what the process writes to standard error. */
    public Command quiet() {
        builder.redirectError(Redirect.DISCARD);
        return this;
    }

    /** Starts the process, for a dialogue through its standard input and output. */
    public Process start() {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the process to its end, and returns its standard output. Throws if it fails. */
    public String output() {
        try {
            Process process = start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new IllegalStateException(String.join(" ", builder.command()) + " ended with status " + status);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Command with(Object... words) {
        Stream.of(words).map(String::valueOf).forEach(builder.command()::add);
        return this;
    }
}
