package dev.kith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.frame.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What one command line did. Arguments are turned into text, so paths and numbers can be passed as they are. */
public record Run(int status, String out, String err) {
    /** Runs the command in this JVM, with its output in a pipe. */
    public static Run kith(Object... arguments) {
        return run("", false, arguments);
    }

    /** Runs the command as if a person were reading its output. */
    public static Run onTerminal(Object... arguments) {
        return run("", true, arguments);
    }

    /** Runs the command with text on its standard input. */
    public static Run withInput(String input, Object... arguments) {
        return run(input, false, arguments);
    }

    /** Runs a program to its end. */
    public static Run of(ProcessBuilder program) throws IOException, InterruptedException {
        Path err = Files.createTempFile("kith", ".err");
        Process process = program.redirectError(err.toFile()).start();
        try {
            process.getOutputStream().close();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Run(process.waitFor(), out, Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(err);
        }
    }

    /** The lines of standard output of a run that must have succeeded. */
    public List<String> lines() {
        assertThat(status).as(err).isZero();
        return out.lines().toList();
    }

    /** The closing sentence of a run that must have failed with this status, and with no result or stack trace. */
    public String error(int expectedStatus) {
        assertThat(status).as(err).isEqualTo(expectedStatus);
        assertThat(out).isEmpty();
        assertThat(err).doesNotContain("Exception", "\tat ");
        return err.lines().toList().getLast();
    }

    private static Run run(String input, boolean terminal, Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var in = new ByteArrayInputStream(input.getBytes(UTF_8));
        Console console = new Console(in, out, terminal, new PrintStream(err, true, UTF_8), false);
        int status = Main.run(console, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
