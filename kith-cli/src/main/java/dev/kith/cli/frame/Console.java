package dev.kith.cli.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.Progress;
import dev.kith.io.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;

/** The standard streams of one run. Results go to standard output, and all else to standard error. */
public final class Console {
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean terminal;
    private final ProgressBar bar;

    /** A console whose output, and whose error stream, are each a terminal or not. */
    public Console(InputStream in, OutputStream out, boolean outIsTerminal, PrintStream err, boolean errIsTerminal) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.terminal = outIsTerminal;
        this.bar = new ProgressBar(err, errIsTerminal, System::nanoTime);
    }

    /** The streams of this process. */
    public static Console system() {
        return new Console(
                System.in, Output.standard().stream(), isTerminal("stdout"), System.err, isTerminal("stderr"));
    }

    /** Standard input. */
    public InputStream in() {
        return in;
    }

    /** Standard output, without a buffer. */
    public OutputStream out() {
        return out;
    }

    /** Whether a person is reading standard output. */
    public boolean isTerminal() {
        return terminal;
    }

    /** Writes text to standard output. */
    public void print(String text) throws IOException {
        bar.clear();
        out.write(text.getBytes(UTF_8));
    }

    /** Writes one line to standard error. */
    public void note(String line) {
        bar.clear();
        err.println(printable(line));
    }

    /** Draws a bar on standard error once work has gone on for a while. */
    public Progress progress() {
        return bar;
    }

    /** Takes the progress bar off the screen. */
    public void finish() {
        bar.clear();
    }

    /** Users' text on one line, without the control characters that a terminal would obey. */
    public static String printable(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (Character.isISOControl(characters[i])) {
                characters[i] = ' ';
            }
        }
        return new String(characters);
    }

    /** Java can only tell whether input and output are both terminals, so the launcher tells it about each stream. */
    private static boolean isTerminal(String stream) {
        String told = System.getProperty("kith.terminal." + stream);
        if (told != null) {
            return Boolean.parseBoolean(told);
        }
        return Optional.ofNullable(System.console())
                .map(java.io.Console::isTerminal)
                .orElse(false);
    }
}
